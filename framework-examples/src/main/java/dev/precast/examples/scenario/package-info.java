/** The scripted situations that the demo, the lab, the server and the bot share. */
@NullMarked
package dev.precast.examples.scenario;

import org.jspecify.annotations.NullMarked;
