/** Granting, checking, paying for, starting and ending abilities, and the triggers that start them. */
@NullMarked
package dev.precast.internal.engine.abilities;

import org.jspecify.annotations.NullMarked;
