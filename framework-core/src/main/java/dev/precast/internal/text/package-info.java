/** Helps messages point at what was meant. It depends on nothing else. */
@NullMarked
package dev.precast.internal.text;

import org.jspecify.annotations.NullMarked;
