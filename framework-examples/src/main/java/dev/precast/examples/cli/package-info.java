/** The examples' command line. */
@NullMarked
package dev.precast.examples.cli;

import org.jspecify.annotations.NullMarked;
