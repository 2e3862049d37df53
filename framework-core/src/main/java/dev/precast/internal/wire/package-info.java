/** The bit-level encoding of states, one-shots and commands. Each codec has its writer beside its reader. */
@NullMarked
package dev.precast.internal.wire;

import org.jspecify.annotations.NullMarked;
