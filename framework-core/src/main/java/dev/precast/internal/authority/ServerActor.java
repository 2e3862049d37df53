package dev.precast.internal.authority;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Controller;
import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.facade.AuthorityEdits;
import dev.precast.internal.engine.facade.StateEditor;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.KindWord;
import dev.precast.internal.state.OwnerStats;
import dev.precast.internal.view.StateView;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An actor of the true world. */
public final class ServerActor extends StateEditor implements Actor, Identified {
    final Simulation simulation;
    private final AuthorityEdits authority;
    private final ActorState state;
    private final long id;
    private boolean exists = true;
    private boolean posing;
    private @Nullable LocalController controller;

    private boolean despawnedConcealed;
    private long despawnTick;

    /** Null until a client observes the actor, or the actor raises an event in a world with clients. */
    public Replicator.@Nullable Published published;

    /** The clients that predict this actor as a shared actor. Its own player is not among them. */
    public List<Predictor> predictors = List.of();

    @Nullable
    Driver driver;

    Rewind.@Nullable Trail trail;
    WorldSight.@Nullable Trace trace;

    @Nullable
    Ownership ownership;

    /** Null until the actor spawns something, unless another actor spawned it. */
    Population.@Nullable Family family;

    /** Whether a spawn limit has stopped the actor from ever spawning again. */
    boolean spawnsNoMore;

    int slot;
    boolean listedForTaps;

    Respawn lastRespawn = Respawn.NONE;

    /** The actor's targets have been checked against every respawn up to this revision of the world. */
    long checkedRevision;

    /** The targets that the actor's player chose have been checked against every respawn in this tick's snapshot. */
    long checkedView;

    /** The stats that the actor gave its last spawn, kept so that the next spawn can share them. */
    @Nullable
    OwnerStats lastStats;

    /** The teleport count at the last respawn. A hit that saw a lower count was aimed at an earlier life. */
    int teleportsAtBirth;

    ServerActor(Simulation simulation, ActorState state) {
        super(simulation.engine.context, simulation.engine.edits);
        authority = simulation.engine.authorityEdits;
        this.simulation = simulation;
        this.state = state;
        id = state.id();
        checkedRevision = simulation.revision;
        checkedView = simulation.tick();
    }

    @Override
    public ActorState state() {
        return state;
    }

    @Override
    public long idValue() {
        return id;
    }

    @Override
    public boolean exists() {
        return exists || posing;
    }

    @Override
    protected StateView entityHolder() {
        return this;
    }

    @Override
    protected Audience audience() {
        return Audience.SERVER;
    }

    @Override
    protected double now() {
        return context.now() + (double) (simulation.tickFraction % 1);
    }

    @Override
    protected float between(VariableInfo variable) {
        return state.motion().between(state, variable.word, context.now(), simulation.tickFraction);
    }

    @Override
    protected long read(VariableInfo variable) {
        long bits = super.read(variable);
        return variable.isId ? simulation.dispatcher.lives.read(this, variable, bits) : bits;
    }

    @Override
    protected boolean beginChange() {
        if (exists) {
            simulation.beginChange();
            simulation.dispatcher.lives.dropOldTargets(this);
            simulation.interventions.begin(this);
        }
        return exists;
    }

    @Override
    protected void endChange() {
        simulation.interventions.end(this);
        if (exists) {
            markDisturbed();
            simulation.noteChange(this);
            simulation.actorTable.wakeAt(this, state.due);
        }
        simulation.endChange();
    }

    /** Runs code as one change to this actor. Only for rare changes, because the lambda may allocate. */
    public void change(Runnable change) {
        if (beginChange()) {
            try {
                change.run();
            } finally {
                endChange();
            }
        }
    }

    /** Stays true after a concealed actor despawns. Otherwise the end of its concealing abilities would reveal it. */
    public boolean isConcealed() {
        return despawnedConcealed || state.isConcealed();
    }

    @Override
    public boolean isConcealedFrom(int team) {
        return Audience.ofViewer(KindWord.areAllies(team, state.team()), isConcealed()) == null;
    }

    @Override
    public void setTeam(int team) {
        if (team < 0 || team > KindWord.LAST_TEAM) {
            throw new IllegalArgumentException(
                    "A team must be from 0 to " + KindWord.LAST_TEAM + ", but was " + team + ".");
        }
        if (team != state.team()) {
            change(() -> {
                beforeAudienceChanges();
                simulation.players.forEach(player -> player.beforeTeamChange(this, team));
                state.setTeam(team);
            });
        }
    }

    /** Loads what a step reads. */
    long prefetch() {
        return state.prefetch()
                + (driver == null ? 0 : driver.prefetch())
                + (ownership == null ? 0 : ownership.group.members.size())
                + (trail == null ? 0 : trail.prefetch());
    }

    /** Sends the queued cues and moments now, so that only those who could hear them when they were raised get them. */
    public void beforeAudienceChanges() {
        if (layout.hasTeamSecrets) {
            simulation.dispatcher.sendRaised();
        }
    }

    void markChanged() {
        if (ownership != null) {
            ownership.group.members.moved(ownership);
        }
        if (published != null) {
            published.changed();
        }
    }

    /** Sends a cue or a moment to the actor's player, the world's listeners and the observers. */
    void tell(OneShot shot) {
        RemotePlayer player = player();
        if (player != null) {
            player.tell(shot);
        }
        simulation.announcer.play(this, shot, false);
        if (simulation.replicator != null) {
            simulation.replicator.raised(this, shot);
        }
    }

    /** The player who controls the root of this actor's group, and so predicts it. */
    public @Nullable RemotePlayer player() {
        return ownership == null ? null : ownership.player;
    }

    public @Nullable Driver driver() {
        return driver;
    }

    /** The id of the root of this actor's group, which may be the actor itself. */
    public long rootId() {
        return ownership == null ? id : ownership.group.root.actor.id;
    }

    Surroundings surroundings() {
        return ownership == null ? simulation.sight : ownership.group;
    }

    boolean sharesGroupWith(ServerActor other) {
        return ownership != null && other.ownership != null && ownership.group == other.ownership.group;
    }

    void markDisturbed() {
        if (ownership != null) {
            ownership.disturbedTick = context.now();
        }
    }

    /** Whether the state may differ from what stepping it alone from that tick would give. */
    public boolean wasDisturbedSince(long tick) {
        return ownership == null || ownership.disturbedTick >= tick;
    }

    /** Makes it the actor that a player controls, and so the root of its group; or takes it from that player. */
    public void setControllingPlayer(@Nullable RemotePlayer player) {
        simulation.ownerships.setPlayer(this, player);
    }

    public void leaveOwner() {
        simulation.ownerships.release(this);
    }

    /** Makes it name a despawned actor as its owner, as it would if it had belonged to that actor at the despawn. */
    public void becomeOrphanOf(ServerActor gone) {
        Ownership late = Ownerships.of(gone);
        late.orphans = Stream.concat(late.orphans.stream(), Stream.of(Ownerships.of(this)))
                .distinct()
                .toList();
        change(() -> state.setOwner(gone.idValue(), false));
    }

    /** For a despawned actor: those that still name it as their owner, or did until they despawned too. */
    public Stream<ServerActor> orphans() {
        // Its actors count as owned until the end of the change that despawned it.
        return Stream.ofNullable(ownership)
                .flatMap(own -> Stream.concat(own.orphans.stream(), own.owned.stream()))
                .map(member -> member.actor)
                .filter(orphan -> orphan.state.owner() == id)
                .distinct();
    }

    /** While it is set, this actor's despawn does not pass the actors that it owns to its own owner. */
    public void setKeepsOwned(boolean keeps) {
        Ownerships.of(this).keepsOwned = keeps;
    }

    /** Gives a restored actor its saved owner. Returns false, and sets no owner, if that actor cannot own it here. */
    public boolean restoreOwner(long id, boolean asSpawn) {
        ServerActor owner = simulation.actorTable.find(id);
        boolean fits = owner != null
                && owner != this
                && !owner.isGone()
                && !owner.state.isSpawn()
                && simulation.ownerships.secretUnder(this, owner) == null;
        if (fits) {
            simulation.ownerships.setOwner(this, owner, asSpawn);
        }
        return fits;
    }

    @Override
    public List<Actor> owned() {
        return ownership == null
                ? List.of()
                : ownership.owned.stream()
                        .<Actor>map(member -> member.actor)
                        .filter(Actor::exists)
                        .toList();
    }

    @Override
    public void setOwner(@Nullable Actor owner) {
        ServerActor next = owner == null ? null : simulation.own(owner);
        change(() -> {
            if (next != null) {
                simulation.ownerships.requireAssignable(this, next);
            }
            beforeAudienceChanges();
            simulation.ownerships.setOwner(this, next, false);
        });
    }

    /** Whether the actor has despawned. Unlike {@link #exists}, this ignores {@link #setPosing}. */
    public boolean isGone() {
        return !exists;
    }

    /** The tick that the state belongs to: the current one, or the tick of the despawn. */
    public long lastTick() {
        return exists ? context.now() : despawnTick;
    }

    /** Makes {@link #exists} true for a despawned actor, while the game's relevance decides who would have seen it. */
    public void setPosing(boolean on) {
        posing = on;
    }

    public boolean hasRemoteDriver() {
        return driver != null && driver != controller;
    }

    /** Replaces the actor's driver. If it had one, its input is reset and its held abilities are interrupted. */
    public void setDriver(@Nullable Driver next) {
        if (driver != null) {
            change(() -> {
                state.neutraliseInputs();
                authority.interruptHeld(state);
            });
        }
        if (controller != null && driver == controller) {
            controller.actorGone();
        }
        driver = next;
        if (next != null) {
            state.setControlEpoch(Causes.nextEpoch(state.controlEpoch()));
            if (state.isShared()) {
                simulation.interventions.note(this);
            }
        }
        simulation.actorTable.wakeAt(this, 0);
    }

    @Override
    public Controller controller() {
        if (hasRemoteDriver()) {
            throw new IllegalStateException("A remote player controls " + this + ". Take it from them first.");
        }
        if (controller == null) {
            controller = new LocalController(this);
        }
        if (driver == null && exists) {
            if (state.isSpawn()) {
                change(this::leaveOwner);
            }
            setDriver(controller);
        }
        return controller;
    }

    @Override
    public EffectSpec spec(Effect effect) {
        return new ServerSpec(simulation).draft(effect, state, 1, -1);
    }

    @Override
    public void grant(Ability ability) {
        grant(ability, 1);
    }

    @Override
    public void grant(Ability ability, int level) {
        change(() -> authority.grant(state, layout.abilities.get(ability), level));
    }

    @Override
    public void revoke(Ability ability) {
        change(() -> authority.revoke(state, layout.abilities.get(ability)));
    }

    @Override
    public Refusal activate(Ability ability, Payload payload) {
        if (!beginChange()) {
            return Refusal.of(List.of(Reasons.NO_ACTOR));
        }
        try {
            return authority.activate(state, layout.abilities.get(ability), payload);
        } finally {
            endChange();
        }
    }

    @Override
    public void interrupt(Ability ability, Tag reason) {
        change(() -> authority.interrupt(state, state.abilities.find(layout.abilities.get(ability)), reason));
    }

    @Override
    public void respawn() {
        respawn(TagQuery.NEVER);
    }

    @Override
    public void respawn(TagQuery kept) {
        kept.tags().forEach(layout.tags::get);
        change(() -> {
            // Ignore a nested call: a hook that runs during this respawn may ask for another.
            if (!state.closed) {
                simulation.engine.lifecycle.close(state);
                simulation.dispatcher.finishLife(this);
                if (exists) {
                    teleportsAtBirth = (int) state.teleports() + 1;
                    simulation.engine.lifecycle.respawn(state, kept);
                }
            }
        });
    }

    @Override
    public void despawn() {
        despawn(false);
    }

    /**
     * A despawn that a step asked for, or the end of a lifespan. Clients predict these for spawns and shared actors.
     */
    void despawnAsSimulated() {
        despawn(state.isSpawn() || player() == null);
    }

    private void despawn(boolean isPredicted) {
        change(() -> {
            if (isPredicted) {
                simulation.interventions.setPredicted();
            } else {
                simulation.interventions.note(this);
            }
            despawnedConcealed = isConcealed();
            simulation.engine.lifecycle.close(state);
            state.life++;
            exists = false;
            despawnTick = context.now();
            simulation.noteChange(this);
            simulation.despawned(this);
        });
    }
}
