/** The bytes of messages and datagrams. */
@NullMarked
package dev.precast.net.internal.wire;

import org.jspecify.annotations.NullMarked;
