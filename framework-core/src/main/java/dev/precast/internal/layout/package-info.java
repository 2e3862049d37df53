/** Rules compiled to indices and word offsets. Immutable once built. */
@NullMarked
package dev.precast.internal.layout;

import org.jspecify.annotations.NullMarked;
