/** Effects: the data that changes attributes and grants tags, at once or for a time. */
@NullMarked
package dev.precast.effect;

import org.jspecify.annotations.NullMarked;
