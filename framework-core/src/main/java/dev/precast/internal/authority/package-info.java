/** The true world: its actors, its tick, and the code that only the server runs. */
@NullMarked
package dev.precast.internal.authority;

import org.jspecify.annotations.NullMarked;
