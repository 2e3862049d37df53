/** The authoritative server: who may join, what each player controls and sees, and its counters. */
@NullMarked
package dev.precast.net.server;

import org.jspecify.annotations.NullMarked;
