/** The parts of rules that both validation and the engine need. Not exported. */
@NullMarked
package dev.precast.rules.internal;

import org.jspecify.annotations.NullMarked;
