/** Rules: the validated set of all definitions that a server and its clients share. */
@NullMarked
package dev.precast.rules;

import org.jspecify.annotations.NullMarked;
