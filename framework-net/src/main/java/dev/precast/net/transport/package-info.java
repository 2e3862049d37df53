/** The byte-level interface between Precast and a network stack. */
@NullMarked
package dev.precast.net.transport;

import org.jspecify.annotations.NullMarked;
