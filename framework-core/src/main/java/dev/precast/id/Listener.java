package dev.precast.id;

/**
 * What all of Precast's listener interfaces have in common, so that one {@code addListener} takes an object that
 * implements any number of them. Listeners run on the thread that updates the world or client, at the end of a frame,
 * and never during a replay.
 */
public interface Listener {}
