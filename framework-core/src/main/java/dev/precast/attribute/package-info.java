/** Attributes: the numbers that effects change, with their bounds and who may see them. */
@NullMarked
package dev.precast.attribute;

import org.jspecify.annotations.NullMarked;
