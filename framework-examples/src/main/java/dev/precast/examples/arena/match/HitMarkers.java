package dev.precast.examples.arena.match;

import dev.precast.id.ActorId;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The player's recent hits. Each is marked at once, and stays until a moment after the server's verdict on it. */
public final class HitMarkers implements HitListener {
    private static final float LINGER_SECONDS = 0.5f;

    /** What the server has said of a hit. */
    public enum Verdict {
        AWAITED,
        LANDED,
        RESISTED,
        MISSED
    }

    /** The latest state of one hit, and the match's time when it came. */
    public record Marker(ActorId victim, Verdict verdict, float since) {}

    private final Show match;
    private final Map<Long, Marker> markers = new LinkedHashMap<>();

    HitMarkers(Show match) {
        this.match = match;
    }

    /** Oldest first. */
    public Collection<Marker> shown() {
        return Collections.unmodifiableCollection(markers.values());
    }

    /** Zero until the verdict. It then rises to 1, when the marker disappears. */
    public float age(Marker marker) {
        return marker.verdict == Verdict.AWAITED ? 0 : (match.seconds() - marker.since) / LINGER_SECONDS;
    }

    void forgetTheOld() {
        markers.values().removeIf(marker -> age(marker) >= 1);
    }

    @Override
    public void onHit(Hit hit) {
        mark(hit, Verdict.AWAITED);
    }

    @Override
    public void onHitConfirmed(Hit hit) {
        mark(hit, Verdict.LANDED);
    }

    @Override
    public void onHitCancelled(Hit hit) {
        mark(hit, Hit.RESISTED.equals(hit.reason()) ? Verdict.RESISTED : Verdict.MISSED);
    }

    private void mark(Hit hit, Verdict verdict) {
        markers.put(hit.id(), new Marker(hit.victim(), verdict, match.seconds()));
    }
}
