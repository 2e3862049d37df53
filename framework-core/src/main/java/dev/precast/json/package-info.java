/** Definitions from JSON files, which designers edit without recompiling. */
@NullMarked
package dev.precast.json;

import org.jspecify.annotations.NullMarked;
