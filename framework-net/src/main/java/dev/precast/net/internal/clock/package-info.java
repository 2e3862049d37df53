/** Keeps a client's clocks in step with the server. All times are in ticks. */
@NullMarked
package dev.precast.net.internal.clock;

import org.jspecify.annotations.NullMarked;
