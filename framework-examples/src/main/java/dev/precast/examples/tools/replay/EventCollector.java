package dev.precast.examples.tools.replay;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.attribute.Attribute;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.effect.Effect;
import dev.precast.examples.tools.replay.MatchEvent.Kind;
import dev.precast.id.ActorId;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.tag.Tag;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what a playback's listeners hear into events, and hands them on in order, each hit with its verdict. */
final class EventCollector implements ActorListener, AbilityListener, CueListener, HitListener, PredictionListener {
    /**
     * Events are held back while an earlier hit awaits its verdict. Past this many, the hit is listed as unanswered.
     */
    private static final int MOST_HELD = 200_000;

    private final Playback playback;
    private final List<Attribute> attributes;
    private final Deque<Recording.Marker> markers;
    private final Consumer<MatchEvent> sink;
    private final long firstTick;

    private final List<MatchEvent> heard = new ArrayList<>();
    private final Set<Long> spawned = new HashSet<>();
    private final Map<Long, MatchEvent> openHits = new HashMap<>();
    private final Deque<MatchEvent> held = new ArrayDeque<>();

    /**
     * The spawns that had no player when they entered. Any other spawn that has just despawned uses its spawner's view.
     */
    private final Set<ActorId> playerless = new HashSet<>();

    private boolean hasStarted;
    private long lastTick;

    EventCollector(Recording recording, Playback playback, long firstTick, Consumer<MatchEvent> sink) {
        this.playback = playback;
        this.firstTick = firstTick;
        this.sink = sink;
        lastTick = firstTick;
        attributes = recording.rules().all(Attribute.class);
        markers = new ArrayDeque<>(recording.markers());
        markers.removeIf(marker -> marker.tick() < firstTick);
    }

    /** Starts listening. Actors that already exist are listed as present instead of spawned. */
    void start() {
        playback.addListener(this);
        hasStarted = true;
    }

    private MatchEvent add(long tick, ActorId actor, Kind kind, String name) {
        // Server code that runs between two ticks can raise a one-shot on an actor before that actor's first tick.
        long own = spawned.contains(actor.value()) ? playback.tick() : Math.min(tick, playback.tick());
        MatchEvent event = new MatchEvent(own, actor.value(), kind, name);
        heard.add(event);
        return event;
    }

    private MatchEvent add(ActorId actor, Kind kind, String name) {
        return add(playback.tick(), actor, kind, name);
    }

    @Override
    public void onEnter(ActorView actor) {
        add(
                        actor.id(),
                        hasStarted ? Kind.SPAWN : Kind.PRESENT,
                        actor.archetype().name())
                .withActor("spawner", actor.spawner().value());
        if (hasStarted) {
            spawned.add(actor.id().value());
        }
        if (actor.exists() && !actor.spawner().isNone() && playback.viewOf(actor.id()) == null) {
            playerless.add(actor.id());
        }
    }

    @Override
    public void onLeave(ActorView actor) {
        add(actor.id(), Kind.DESPAWN, actor.archetype().name());
        playerless.remove(actor.id());
    }

    @Override
    public void onEffectChanged(ActorView actor, Effect effect, int fromStacks, int toStacks) {
        if (!effect.equals(Effect.COOLDOWN)) {
            add(actor.id(), Kind.EFFECT, effect.name()).with("stacks", toStacks);
        }
    }

    @Override
    public void onOutcome(Outcome outcome) {
        MatchEvent event = add(
                outcome.actor(),
                outcome.isAccepted() ? Kind.ACCEPTED : Kind.REJECTED,
                outcome.ability().name());
        event.with("key", outcome.key().value());
        if (!outcome.isAccepted()) {
            event.with(
                    "reasons",
                    outcome.refusal().reasons().stream().map(Tag::name).toList());
        }
    }

    @Override
    public void onMoment(Cosmetic view) {
        Kind kind = switch (view.moment()) {
            case START -> Kind.START;
            case PULSE -> Kind.PULSE;
            case COMPLETE -> Kind.COMPLETE;
            case INTERRUPT -> Kind.INTERRUPT;
        };
        MatchEvent event = add(
                        view.tick(), view.actor().id(), kind, view.ability().name())
                .withActor("target", view.target().value());
        Tag reason = view.reason();
        if (reason != null) {
            event.with("reasons", List.of(reason.name()));
        }
    }

    @Override
    public void onCuePlayed(CueEvent cue) {
        add(cue.tick(), cue.actor(), Kind.CUE, cue.cue().name())
                .withActor("target", cue.payload().target().value());
    }

    @Override
    public void onHit(Hit hit) {
        MatchEvent event =
                add(hit.tick(), hit.attacker(), Kind.HIT, hit.effect().name());
        event.with("victim", hit.victim().value()).view = viewOf(hit.attacker());
        openHits.put(hit.id(), event);
    }

    private Playback.@Nullable PlayerView viewOf(ActorId attacker) {
        ActorView actor = playback.find(attacker);
        boolean isSpentSpawn = actor != null && !actor.exists() && !playerless.contains(attacker);
        return playback.viewOf(actor != null && isSpentSpawn ? actor.spawner() : attacker);
    }

    @Override
    public void onHitConfirmed(Hit hit) {
        Map<String, Float> changes = new LinkedHashMap<>();
        for (Attribute attribute : attributes) {
            if (hit.applied(attribute) != 0 && Float.isFinite(hit.applied(attribute))) {
                changes.put(attribute.name(), hit.applied(attribute));
            }
        }
        MatchEvent event = settle(hit, "landed");
        if (event != null) {
            event.with("changes", changes);
        }
    }

    @Override
    public void onHitCancelled(Hit hit) {
        settle(
                hit,
                Hit.RESISTED.equals(hit.reason())
                        ? "resisted"
                        : Hit.VICTIM_GONE.equals(hit.reason()) ? "victimGone" : "unanswered");
    }

    private @Nullable MatchEvent settle(Hit hit, String verdict) {
        MatchEvent event = openHits.remove(hit.id());
        return event == null || !event.awaitsVerdict()
                ? null
                : event.with("verdict", verdict).with("verdictTick", playback.tick());
    }

    /** Call it after each step of the playback. */
    void endFrame() {
        while (!markers.isEmpty() && markers.element().tick() <= playback.tick()) {
            Recording.Marker marker = markers.remove();
            heard.add(new MatchEvent(marker.tick(), 0, Kind.MARKER, marker.text()));
        }
        heard.forEach(event -> event.tick = Math.max(event.tick, lastTick));
        heard.sort(
                Comparator.<MatchEvent>comparingLong(event -> event.tick).thenComparingInt(event -> event.kind.rank));
        held.addAll(heard);
        lastTick = Math.max(firstTick, playback.tick());
        heard.clear();
        spawned.clear();
        while (!held.isEmpty() && (!held.element().awaitsVerdict() || held.size() > MOST_HELD)) {
            handOn();
        }
    }

    /** Hands on the rest, with or without verdicts. */
    void finish() {
        while (!held.isEmpty()) {
            handOn();
        }
    }

    boolean awaitsVerdictUpTo(long tick) {
        return !held.isEmpty() && held.element().tick <= tick;
    }

    private void handOn() {
        MatchEvent event = held.remove();
        sink.accept(event.awaitsVerdict() ? event.with("verdict", "unanswered") : event);
    }
}
