/** Writes an actor as JSON text, and brings one back under rules that may have changed. */
@NullMarked
package dev.precast.internal.save;

import org.jspecify.annotations.NullMarked;
