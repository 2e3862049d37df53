/** The side effects of a step, and the identities by which a replay recognises them. */
@NullMarked
package dev.precast.internal.engine.events;

import org.jspecify.annotations.NullMarked;
