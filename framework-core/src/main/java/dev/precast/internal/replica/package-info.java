/** The client's side: prediction and replay of its own actor, verdicts on one-shots, and its view of the others. */
@NullMarked
package dev.precast.internal.replica;

import org.jspecify.annotations.NullMarked;
