/** Limits, argument checks and small tools that the server and the client share. */
@NullMarked
package dev.precast.net.internal.support;

import org.jspecify.annotations.NullMarked;
