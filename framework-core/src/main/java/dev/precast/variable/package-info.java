/** The game's own state and input, declared so that it is predicted, replicated and saved with everything else. */
@NullMarked
package dev.precast.variable;

import org.jspecify.annotations.NullMarked;
