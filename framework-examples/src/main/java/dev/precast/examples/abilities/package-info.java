/** Abilities to copy, one to a file, and the hero that uses them. Each has its numbers in a JSON file of the same name
 * among this package's resources; where a shape's constructor also takes a number, the file's replaces it. */
@NullMarked
package dev.precast.examples.abilities;

import org.jspecify.annotations.NullMarked;
