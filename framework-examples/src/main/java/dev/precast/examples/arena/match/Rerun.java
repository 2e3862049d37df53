package dev.precast.examples.arena.match;

import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.examples.arena.play.ArenaRules;
import dev.precast.examples.arena.play.Fighters;
import dev.precast.examples.arena.play.Presenter;
import dev.precast.id.ActorId;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recording of the arena as it plays, with its speeds and its viewpoints. */
public final class Rerun implements Show {
    /** What the speed can be set to. */
    public static final List<Double> SPEEDS = List.of(-1.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0);

    private final Recording recording;
    private final Playback playback;
    private final HitMarkers hitMarkers = new HitMarkers(this);
    private final ActorId hero;
    private double speed = 1;
    private boolean paused;
    private int viewpoint;
    private double seconds;

    /**
     * Starts the playback, with every actor shown.
     *
     * @param hero the actor that is drawn as the player in that viewpoint, or {@code ActorId.NONE}
     */
    public Rerun(Recording recording, Presenter presenter, ActorId hero) {
        this.recording = recording;
        this.hero = hero;
        playback = World.builder(ArenaRules.RULES).presenter(presenter).buildPlayback(recording);
        playback.addListener(presenter);
        playback.addListener(hitMarkers);
    }

    /** Whether the recording's rules have the arena's player archetype. */
    public static boolean isOfTheArena(Recording recording) {
        return recording.rules().all(Archetype.class).contains(Fighters.PLAYER);
    }

    /** Plays one frame. */
    public void update(float frameSeconds) {
        playback.setSpeed(paused ? 0 : speed);
        // Sparks age at the playback's speed. At its end they age in real time, so that none stays frozen on screen.
        seconds += frameSeconds * (playback.isAtEnd() ? 1 : Math.abs(playback.speed()));
        playback.update(frameSeconds);
        hitMarkers.forgetTheOld();
    }

    public Recording recording() {
        return recording;
    }

    public boolean isAtEnd() {
        return playback.isAtEnd();
    }

    /** The ticks since the start of the recording. */
    public long position() {
        return playback.tick() - recording.firstTick();
    }

    public void seek(long position) {
        playback.seek(recording.firstTick() + position);
        forgetSparks();
    }

    /** Pauses, and goes so many ticks either way. */
    public void step(int ticks) {
        paused = true;
        seconds += Math.abs(ticks) / (double) recording.rules().tickRate();
        playback.step(ticks);
    }

    public boolean isPaused() {
        return paused;
    }

    public void setPaused(boolean on) {
        paused = on;
    }

    public double speed() {
        return speed;
    }

    public void setSpeed(double factor) {
        speed = factor;
        paused = false;
    }

    /** The labels of the viewpoints: one that shows everything, and then one for each player. */
    public List<String> viewpoints() {
        return Stream.concat(
                        Stream.of("Everything"), recording.players().stream().map(id -> "As player " + id + " saw it"))
                .toList();
    }

    /** The index of the current one among the {@link #viewpoints()}. */
    public int viewpoint() {
        return viewpoint;
    }

    public void setViewpoint(int place) {
        viewpoint = place;
        if (place == 0) {
            playback.showEverything();
        } else {
            playback.showPlayer(recording.players().get(place - 1));
        }
        forgetSparks();
    }

    /** Moves the clock on by a second, which is longer than any spark lives. */
    private void forgetSparks() {
        seconds += 1;
    }

    @Override
    public Scene scene() {
        return playback;
    }

    @Override
    public @Nullable ActorView self() {
        return viewpoint == 0 ? playback.find(hero) : playback.actor();
    }

    @Override
    public @Nullable ActorView ghost() {
        return null;
    }

    @Override
    public HitMarkers hitMarkers() {
        return hitMarkers;
    }

    @Override
    public float seconds() {
        return (float) seconds;
    }
}
