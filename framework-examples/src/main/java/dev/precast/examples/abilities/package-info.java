/**
 * Abilities to copy, one to a file, and the hero that uses them. Each ability's numbers are in a JSON resource of the
 * same name in this package. If a constructor also gives a number, the file's value replaces it.
 */
@NullMarked
package dev.precast.examples.abilities;

import org.jspecify.annotations.NullMarked;
