/** Frames and bounded queues, shared by the Netty and browser transports. */
@NullMarked
package dev.precast.net.internal.link;

import org.jspecify.annotations.NullMarked;
