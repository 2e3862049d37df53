/** Hierarchical tags, and queries over them. */
@NullMarked
package dev.precast.tag;

import org.jspecify.annotations.NullMarked;
