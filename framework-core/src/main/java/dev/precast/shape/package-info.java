/** The usual shapes of ability, each made only from the public parts that a game's own shape would use. */
@NullMarked
package dev.precast.shape;

import org.jspecify.annotations.NullMarked;
