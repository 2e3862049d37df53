/** A seeded network in virtual time, for testing a game under delay, jitter and loss. */
@NullMarked
package dev.precast.net.simulated;

import org.jspecify.annotations.NullMarked;
