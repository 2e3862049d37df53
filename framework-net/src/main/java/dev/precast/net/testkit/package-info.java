/** The real server and clients on a simulated network, for a game's tests. */
@NullMarked
package dev.precast.net.testkit;

import org.jspecify.annotations.NullMarked;
