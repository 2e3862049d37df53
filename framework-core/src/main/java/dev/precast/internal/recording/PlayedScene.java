package dev.precast.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.announce.GameObjects;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.prediction.Outcome;
import dev.precast.rules.Rules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows a recording at one time, from one viewpoint, and reports to listeners how that differs from what it showed
 * before.
 */
public final class PlayedScene implements Scene {
    /** A pseudo-team that sees everything that was recorded. */
    public static final int EVERYTHING = Viewpoint.EVERYTHING;

    private static final int MOST_OPEN_HITS = 4096;

    public final Announcer announcer;

    private final Layout layout;
    private final long firstTick;
    private final GameObjects gameObjects;
    private final Translator translator;
    private final Timeline present;

    /** The other actors, at the time that a player's view showed. */
    private final Timeline viewed;

    private final Map<Long, PlayedActor> byId = new HashMap<>();
    private final List<PlayedActor> actors = new ArrayList<>();
    private final List<PlayedActor> actorsView = Collections.unmodifiableList(actors);
    private final Map<Long, Map.Entry<Long, OneShot>> openHits = new LinkedHashMap<>();
    private final List<PlayedActor> changed = new ArrayList<>();
    private final OneShot shot;
    private int team = EVERYTHING;
    private long player;
    private double time;
    private long round;
    private boolean isAtStart;
    private boolean isViewing;

    /** The last tick whose one-shots the view has passed since the last seek, or -1. */
    private long viewedTick = -1;

    private boolean hasReplaced;

    public PlayedScene(RecordingReader recording, Rules rules, GameObjects gameObjects) {
        this.gameObjects = gameObjects;
        firstTick = recording.firstTick;
        layout = new Layout(rules.completedBy(recording.schema.standIns), recording.schema.tickRate);
        announcer = new Announcer(layout, this, gameObjects);
        translator = new Translator(recording.schema, layout);
        present = new Timeline(recording, translator);
        viewed = new Timeline(recording, translator);
        shot = new OneShot(layout);
    }

    /** Takes a player's viewpoint, or the team's if the player's id is zero. */
    public void setViewpoint(int teamOrEverything, long playerId) {
        requireBetweenFrames();
        team = teamOrEverything;
        player = playerId;
        present.setViewpoint(team, player);
        viewed.setViewpoint(team, player);
    }

    public @Nullable ActorView controlled() {
        return byId.get(present.viewpoint.controlled());
    }

    /** Makes the public form of a player's view. */
    public interface ViewMaker<T> {
        T make(long player, long fromTick, long toTick, double fraction);
    }

    /** The view of the player who has an actor that is shown. From a player's viewpoint, only that player's own is known. */
    public <T> @Nullable T viewOf(long id, ViewMaker<T> maker) {
        RecordedEntity viewer = find(new ActorId(id)) == null ? null : present.playerOf(id);
        if (viewer == null || viewer.viewFrom() < 0 || (team != EVERYTHING && viewer.id != player)) {
            return null;
        }
        long span = viewer.player(Blocks.VIEW_SPAN);
        return maker.make(
                viewer.id,
                viewer.viewFrom(),
                viewer.viewFrom() + span,
                span == 0 ? 0 : Math.min(1, viewer.viewTicks() / (double) span));
    }

    /** In ticks. While the playback advances, listeners read the tick that is being reported to them. */
    public double time() {
        return time;
    }

    /**
     * With {@code plays}, it goes through each tick on the way, so the playback speed does not change which states and
     * one-shots are reported.
     */
    public void show(double target, boolean plays) {
        requireBetweenFrames();
        long tick = (long) target;
        if (!plays) {
            cutEverythingShort();
            present.seek(tick);
        } else if (isAtStart) {
            // The first frame's one-shots have no earlier tick to be played from, so they wait for time to run.
            present.frame.rewindTo(0);
        }
        isAtStart = !plays && target == (double) firstTick;
        while (plays && present.frame.tick < tick && present.next() && present.frame.tick < tick) {
            time = (double) present.frame.tick;
            followView();
        }
        time = target;
        followView();
    }

    private void requireBetweenFrames() {
        if (announcer.isPresenting()) {
            throw new IllegalStateException("A playback cannot be moved from inside its own hooks or listeners.");
        }
    }

    private void cutEverythingShort() {
        actors.forEach(PlayedActor::cutShort);
        List.copyOf(openHits.keySet()).forEach(this::abandonHit);
        isViewing = false;
        viewedTick = -1;
    }

    /**
     * Shows the present frame, and each frame that the player's view passes on the way to its position in that frame.
     */
    private void followView() {
        RecordedEntity viewer = present.viewpoint.player();
        long from = viewer == null ? -1 : viewer.viewFrom();
        if (from >= 0 && !isViewing) {
            // When a session starts, the server's guess of the view can be followed by no view, and then by an earlier
            // one.
            viewed.seek(Math.max(from, viewedTick));
        }
        isViewing = from >= 0;
        // A view never goes back, but the server's guess of it may.
        while (viewed.frame.tick < from && viewed.next() && viewed.frame.tick < from) {
            if (viewed.viewpoint.lacksSightOfTick()) {
                viewed.seekLater(from);
                viewed.viewpoint.useSightOf(viewed.laterViewpoint.player());
            }
            showFrames((double) viewed.frame.tick, 0, 0);
        }
        viewedTick = isViewing ? viewed.frame.tick : viewedTick;
        long span = viewer == null ? 0 : viewer.player(Blocks.VIEW_SPAN);
        double ticks = viewer == null ? 0 : Math.min((double) span, viewer.viewTicks() + time % 1);
        showFrames((double) from + ticks, from + span, ticks == 0 ? 0 : ticks / (double) span);
    }

    /** The arguments place the player's view: its time, its second snapshot, and how far it is towards that. */
    private void showFrames(double viewTime, long viewTo, double viewFraction) {
        round++;
        takeActors(present, time, (long) time + 1, time % 1);
        if (isViewing) {
            takeActors(viewed, viewTime, viewTo, viewFraction);
        }
        if (hasReplaced) {
            // The old view of an actor must leave before a new one with the same id enters.
            hasReplaced = false;
            actors.removeIf(actor -> byId.get(actor.state.id()) != actor);
            announcer.present((long) time);
        }
        changed.forEach(announcer::changed);
        changed.clear();
        playEvents(present);
        playEvents(viewed);
        dropLeavers();
        announcer.present((long) time);
    }

    private void takeActors(Timeline timeline, double at, long laterTick, double fraction) {
        if (fraction > 0) {
            timeline.seekLater(laterTick);
        }
        for (Map<Long, RecordedEntity> group : List.of(timeline.frame.actors, timeline.departed)) {
            for (RecordedEntity actor : group.values()) {
                Audience audience = isShownBy(timeline, actor) ? timeline.viewpoint.audienceOf(actor) : null;
                if (audience != null && (timeline == present || !isTaken(byId.get(actor.id)))) {
                    // The later state is checked too, since interpolating towards it would reveal a hidden position.
                    RecordedEntity later = fraction > 0 ? timeline.later.actor(actor.id) : null;
                    Audience laterAudience = later == null ? null : timeline.laterViewpoint.audienceOf(later);
                    take(actor, audience).draw(at, later, laterAudience, fraction, translator);
                }
            }
        }
    }

    /** The actors that a player's client predicts are shown in the present, and the others as viewed. */
    private boolean isShownBy(Timeline timeline, RecordedEntity actor) {
        return player == 0
                || (timeline.viewpoint.owns(actor) || timeline.viewpoint.predicts(actor)) == (timeline == present);
    }

    private boolean isTaken(@Nullable PlayedActor actor) {
        return actor != null && actor.round == round;
    }

    private PlayedActor take(RecordedEntity recorded, Audience audience) {
        PlayedActor actor = byId.get(recorded.id);
        if (actor != null && actor.audience != audience) {
            leave(actor);
            hasReplaced = true;
            actor = null;
        }
        if (actor == null) {
            actor = new PlayedActor(layout, announcer, audience);
            byId.put(recorded.id, actor);
            actors.add(actor);
        }
        if (actor.changedTick != recorded.changedTick) {
            actor.changedTick = recorded.changedTick;
            translator.translate(recorded, audience, actor.state);
            changed.add(actor);
        }
        actor.round = round;
        actor.exists = !recorded.isDeparting;
        return actor;
    }

    private void playEvents(Timeline timeline) {
        for (RecordedEvent event : timeline.events) {
            if (event.isCueOrMoment()) {
                playOneShot(timeline, event);
            } else if (timeline == present) {
                playAnswer(event);
            }
        }
        timeline.forgetWhatHappened();
    }

    /** An actor that has just left sight plays its last one-shots in the state in which it was last shown. */
    private void playOneShot(Timeline timeline, RecordedEvent event) {
        PlayedActor actor = byId.get(event.actor());
        RecordedEntity recorded = timeline.find(event.actor());
        if (actor != null
                && recorded != null
                && isShownBy(timeline, recorded)
                && timeline.viewpoint.hear(event, recorded, actor.audience, actor.state, shot) != null) {
            actor.play(shot);
        }
    }

    /** Plays a hit or an outcome, which only the player of its actor receives. */
    private void playAnswer(RecordedEvent event) {
        RecordedEntity actor = present.find(event.actor());
        boolean isOwn = team == EVERYTHING || (actor != null && present.viewpoint.owns(actor));
        if (event.kind == Events.HIT) {
            translator.translate(event, shot);
            if (player != 0) {
                RecordedEntity victim = present.find(shot.hit.victim);
                boolean isInSight = victim != null && present.viewpoint.audienceOf(victim) != null;
                shot.hit.applied = shot.hit.applied.stream()
                        .filter(change -> isInSight && Audience.OBSERVER.sees(layout.attributes.at(change.attribute())))
                        .toList();
            }
            playHit(event.numbers[Events.ID], isOwn);
        } else if (isOwn) {
            Outcome outcome = translator.outcome(event);
            announcer.tellPrediction(outcome.actor(), listener -> listener.onOutcome(outcome));
        }
    }

    private void playHit(long recordedId, boolean isOwn) {
        if (shot.hit.verdict != Verdict.WAITING) {
            Map.Entry<Long, OneShot> open = openHits.remove(recordedId);
            if (open != null) {
                announcer.tellVerdict(shot, open.getKey(), false, shot.hit.verdict);
            }
        } else if (isOwn && openHits.size() < MOST_OPEN_HITS && !openHits.containsKey(recordedId)) {
            OneShot kept = new OneShot(layout);
            kept.copyFrom(shot);
            openHits.put(recordedId, Map.entry(announcer.tellHit(shot, false), kept));
        }
    }

    private void abandonHit(long recordedId) {
        Map.Entry<Long, OneShot> open = requireNonNull(openHits.remove(recordedId));
        announcer.tellVerdict(open.getValue(), open.getKey(), false, Verdict.UNANSWERED);
    }

    private void dropLeavers() {
        actors.removeIf(actor -> {
            boolean leaves = actor.round != round || !actor.exists;
            if (leaves) {
                byId.remove(actor.state.id(), actor);
                leave(actor);
            }
            return leaves;
        });
    }

    private void leave(PlayedActor actor) {
        actor.cutShort();
        actor.exists = false;
        announcer.changed(actor);
    }

    @Override
    public @Nullable ActorView find(ActorId id) {
        PlayedActor actor = byId.get(id.value());
        return actor != null ? actor : announcer.findLeaver(id);
    }

    @Override
    public List<? extends ActorView> actors() {
        return actorsView;
    }

    @Override
    public <T> T data(Class<T> type) {
        return gameObjects.data(type);
    }
}
