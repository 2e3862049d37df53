/** The server's side of one client: what comes in, and the snapshots that go out. */
@NullMarked
package dev.precast.internal.session;

import org.jspecify.annotations.NullMarked;
