/** Turns the settings that definitions write into digests, and into text for people. */
@NullMarked
package dev.precast.internal.canonical;

import org.jspecify.annotations.NullMarked;
