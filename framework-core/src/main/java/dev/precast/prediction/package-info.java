/** The outcomes, hits, mispredictions and faults that listeners receive. */
@NullMarked
package dev.precast.prediction;

import org.jspecify.annotations.NullMarked;
