/** Outcomes and mispredictions, and the seam through which a network stack drives prediction. */
@NullMarked
package dev.precast.prediction;

import org.jspecify.annotations.NullMarked;
