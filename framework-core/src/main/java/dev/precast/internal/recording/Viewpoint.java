package dev.precast.internal.recording;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.KindWord;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what a player or a team may know of one recorded frame after another, for kill cams and playback alike. */
final class Viewpoint {
    /** A pseudo-team that sees everything that was recorded. */
    static final int EVERYTHING = -1;

    static final int MOST_OWNERS = 1024;

    private final Translator translator;
    private final Frame frame;
    private final Set<Long> alsoShown;

    /** Zero for a team's viewpoint. */
    private long player;

    private @Nullable RecordedEntity recorded;
    private int team = EVERYTHING;
    private int formerTeam = EVERYTHING;
    private long controlled;
    private long formerControlled;
    private @Nullable Set<Long> sightAtNextSnapshot;

    /** @param alsoShown actors that the player sees as an enemy would, where relevance left them out */
    Viewpoint(Translator translator, Frame frame, Set<Long> alsoShown) {
        this.translator = translator;
        this.frame = frame;
        this.alsoShown = alsoShown;
    }

    /** Takes a player's viewpoint, or the team's if the player's id is zero. */
    void become(int teamOrEverything, long playerId) {
        team = teamOrEverything;
        player = playerId;
    }

    /** Call it whenever the frame has moved. */
    void look(boolean isNextFrame) {
        formerTeam = team;
        formerControlled = isNextFrame ? controlled : 0;
        sightAtNextSnapshot = null;
        recorded = player == 0 ? null : frame.player(player);
        controlled = recorded == null ? 0 : recorded.player(Blocks.CONTROLLED);
        if (player != 0) {
            RecordedEntity own = frame.actor(controlled);
            team = own == null ? 0 : own.team();
        }
        formerTeam = isNextFrame ? formerTeam : team;
    }

    /** Null for a team, and while the player is away. */
    @Nullable
    RecordedEntity player() {
        return recorded;
    }

    long controlled() {
        return controlled;
    }

    /** Whether the file has the player's sight only as of each snapshot. */
    boolean lacksSightOfTick() {
        return recorded != null && recorded.player(Blocks.SIGHT) == Blocks.SIGHT_AT_SNAPSHOTS;
    }

    /**
     * For such a file: uses the next snapshot's sight, because a snapshot delivered all one-shots since the last one
     * for the actors in its sight.
     */
    void useSightOf(@Nullable RecordedEntity atNextSnapshot) {
        sightAtNextSnapshot = atNextSnapshot == null ? Set.of() : atNextSnapshot.sight;
    }

    /**
     * Whether the player controls the actor or its owner. An actor that despawns counts as the player's in its last
     * frame.
     */
    boolean owns(RecordedEntity actor) {
        RecordedEntity at = actor;
        for (int owners = 0; at != null && controlled != 0 && owners < MOST_OWNERS; owners++) {
            if (at.id == controlled || at.identity(Blocks.OWNER) == controlled) {
                return true;
            }
            at = at.identity(Blocks.OWNER) == 0 ? null : frame.actor(at.identity(Blocks.OWNER));
        }
        return actor.isDeparting && actor.id == formerControlled && !lacksSightOfTick();
    }

    /**
     * Whether the player's client predicts the actor as a shared one. A recording does not say which were past the
     * client's limit, so those count too.
     */
    boolean predicts(RecordedEntity actor) {
        boolean predictsAny = recorded != null && recorded.player(Blocks.KIND) == Blocks.PREDICTS_SHARED;
        RecordedEntity at = actor;
        for (int owners = 0; predictsAny && at != null && owners < MOST_OWNERS; owners++) {
            if (translator.hasSharedArchetype(at)) {
                return true;
            }
            at = at.identity(Blocks.OWNER) == 0 ? null : frame.actor(at.identity(Blocks.OWNER));
        }
        return false;
    }

    /** The audience as which the actor's state may be read; null if it may not be read. */
    @Nullable
    Audience audienceOf(RecordedEntity actor) {
        Audience most = Translator.recordedFor(actor);
        if (team == EVERYTHING) {
            return most;
        } else if (owns(actor)) {
            return most == Audience.SERVER ? Audience.OWNER : most;
        }
        boolean isRelevant = isRelevant(actor);
        Audience viewer = isRelevant || alsoShown.contains(actor.id)
                ? Audience.ofViewer(isRelevant && isAlly(team, actor, actor.team()), translator.isConcealed(actor))
                : null;
        return viewer != null && isRelevant && predicts(actor) ? viewer.predicting() : viewer;
    }

    /**
     * Copies a cue or a moment into {@code into}, without its hidden details. Ownership, teams and concealment count as
     * they were when it happened.
     *
     * @param shownAs the audience to which the actor was last shown; {@code shown} is that state
     * @return the audience that receives the one-shot, or null if the viewer may not receive it
     */
    @Nullable
    Audience hear(RecordedEvent event, RecordedEntity actor, Audience shownAs, ActorState shown, OneShot into) {
        boolean isOwn = owns(actor);
        boolean wasOwn = player != 0 && event.pseudoVariable(Events.PLAYER, isOwn ? player : 0) == player;
        boolean wasInSight = shownAs != Audience.OWNER && shownAs != Audience.SERVER;
        long secrecy =
                event.pseudoVariable(Events.SECRECY, Events.secrecy(actor.team(), translator.isConcealed(actor)));
        Audience audience;
        if (team == EVERYTHING || (wasOwn && isOwn)) {
            audience = audienceOf(actor);
        } else if (wasOwn) {
            audience = Audience.ALLY;
        } else {
            boolean isNamed = alsoShown.contains(actor.id);
            boolean isRelevant = isOwn || isRelevant(actor) || (wasInSight && !isNamed && isUnderFormerSight(event));
            boolean isAlly = isRelevant && isAlly(teamDuring(event), actor, (int) (secrecy / 2));
            audience = isAlly ? Audience.ALLY : isRelevant || isNamed ? Audience.OBSERVER : null;
        }
        // An ally that stays concealed is out of sight from the moment that it becomes an enemy.
        if (audience == null
                || (audience == Audience.OBSERVER
                        && shown.isConcealed()
                        && translator.isConcealed(actor)
                        && audienceOf(actor) == null)) {
            return null;
        }
        // A kill cam may hold a one-shot that its player received as an ally, on an actor that it later shows as an
        // enemy.
        return translator.translate(event, audience, secrecy % 2 != 0, into) || team == EVERYTHING ? audience : null;
    }

    private int teamDuring(RecordedEvent event) {
        if (recorded != null && FormerTeams.hasAny(recorded)) {
            return FormerTeams.teamDuring(event, recorded, team);
        }
        // An early file does not say when in a tick the player changed team, so neither team's secrets play.
        return team == formerTeam ? team : 0;
    }

    private static boolean isAlly(int team, RecordedEntity actor, int itsTeam) {
        return Translator.recordedFor(actor).seesTeamSecrets() && KindWord.areAllies(team, itsTeam);
    }

    private boolean isRelevant(RecordedEntity actor) {
        boolean isInSight = player == 0 || (recorded != null && recorded.sight.contains(actor.id));
        return sightAtNextSnapshot == null
                ? isInSight
                : sightAtNextSnapshot.contains(actor.id) || (isInSight && actor.isDeparting);
    }

    /** A player receives a tick's one-shots if the actor was relevant at the start or the end of that tick. */
    private boolean isUnderFormerSight(RecordedEvent event) {
        long sight = recorded == null ? Blocks.SIGHT_AT_SNAPSHOTS : recorded.player(Blocks.SIGHT);
        return sight == Blocks.SIGHT_OF_TICK || (sight == Blocks.SIGHT_CHOSEN_ANEW && event.numbers[Events.AGE] > 0);
    }
}
