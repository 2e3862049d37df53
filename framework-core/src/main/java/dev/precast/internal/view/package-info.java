/** The public read-only views, over packed state. */
@NullMarked
package dev.precast.internal.view;

import org.jspecify.annotations.NullMarked;
