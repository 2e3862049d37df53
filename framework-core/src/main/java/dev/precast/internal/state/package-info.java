/** All that can change about an actor, packed in words that are cheap to copy, compare and encode. */
@NullMarked
package dev.precast.internal.state;

import org.jspecify.annotations.NullMarked;
