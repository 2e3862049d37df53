/** The deterministic step of one actor, which the server, the predicting client and every replay share. */
@NullMarked
package dev.precast.internal.engine;

import org.jspecify.annotations.NullMarked;
