package dev.precast.internal.save;

import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.TagInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.KindWord;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a saved actor into a world. The whole save is read into a spare state first, so a refusal changes nothing. */
public final class Restoration {
    private final Saves saves;
    private final Engine engine;
    private final Layout layout;
    private final SaveConversion conversion;
    private final Carried carried;
    private final ActorState read;
    private final SavedRandom random;
    private final SavedAttributes attributes;
    private final SavedAbilities abilities;
    private final SavedWaiting waiting;
    private final SavedOwnerStats ownerStats;
    private final long owner;
    private final OptionalLong ownerIdentity;
    private final boolean isSpawn;
    private final ServerActor actor;

    /** Why the actor lacks its saved owner, or null. */
    private @Nullable String ownerProblem;

    /** The identity that the actor had when it was saved; empty before version 3. */
    final OptionalLong identity;

    Restoration(Saves saves, String text, @Nullable UnaryOperator<ActorId> others) {
        this.saves = saves;
        Simulation simulation = saves.simulation;
        engine = simulation.engine;
        layout = simulation.layout;
        Part save = SaveText.open(text, layout.tunings.inForce()::afterRenaming)
                .withKeys(
                        "version",
                        "tickRate",
                        "archetype",
                        "id",
                        "spawner",
                        "born",
                        "random",
                        "given",
                        "attributes",
                        "variables",
                        "tags",
                        "effects",
                        "abilities",
                        "owner",
                        "spawned",
                        "waiting",
                        "team",
                        "teleports",
                        "world",
                        "formerly",
                        "ratios",
                        "handle",
                        "raised",
                        "lifespan",
                        "captures",
                        "baseCaptures");
        long id = simulation.lastId() + 1;
        SavedIds ids = new SavedIds(save, saves, id, others);
        conversion = new SaveConversion(save, engine, ids);
        carried = conversion.carried;
        carried.identities.addAll(ids.identities(save.get("formerly")));
        identity = ids.identity(save, "id");

        ArchetypeInfo archetype = archetypeOf(save);
        read = engine.lifecycle.create(archetype, id, 0, 0, Payload.EMPTY);
        read.setOrigin(archetype, ids.actor(save, "spawner"), conversion.past(save.get("born")), 0);
        read.setTeam(save.get("team").count(0, KindWord.LAST_TEAM));
        read.head[read.layout.head.teleports] = save.get("teleports").count(0, Integer.MAX_VALUE);
        readLifespan(save.get("lifespan"));
        random = new SavedRandom(save);
        owner = ids.actor(save, "owner");
        ownerIdentity = ids.identity(save, "owner");
        isSpawn = save.get("spawned").flag();
        ownerStats = new SavedOwnerStats(conversion, save);

        engine.lifecycle.setStartingBases(read);
        attributes = new SavedAttributes(conversion, save, read);
        readVariablesAndTags(save);
        readGiven(save.get("given").withKeys("tags", "effects", "abilities"));
        SavedEffects effects = new SavedEffects(engine, conversion, read);
        effects.read(save.get("effects"));
        waiting = new SavedWaiting(conversion, effects, save.get("waiting"));
        abilities = new SavedAbilities(engine, conversion, read);
        abilities.read(save.get("abilities"));
        if (simulation.lastId() + 1 != id) {
            throw new IllegalStateException(
                    "An actor was spawned while ids were being translated. Only look ids up there.");
        }
        actor = simulation.add(archetype, read.spawner(), Payload.EMPTY, this::resumeWaiting);
    }

    public ServerActor actor() {
        return actor;
    }

    public List<String> leftOut() {
        return Stream.concat(
                        conversion.leftOut().stream(),
                        Stream.ofNullable(ownerProblem).map(why -> read.archetype().definition + ": " + why))
                .toList();
    }

    /** Points the actor's references at actors that were restored after it, given by their saved identities. */
    void link(Map<Long, ServerActor> companions) {
        conversion.references.forEach(reference -> {
            ServerActor companion = companions.get(reference.identity());
            if (companion != null) {
                actor.change(() -> reference.setter().accept(actor.state(), companion.idValue()));
            }
        });
        // A spawn takes its seed and stats from its owner as it is restored, so it cannot join one later.
        ServerActor lateOwner = ownerProblem == null || isSpawn || ownerIdentity.isEmpty()
                ? null
                : companions.get(ownerIdentity.getAsLong());
        if (lateOwner != null) {
            try {
                actor.setOwner(lateOwner);
                ownerProblem = null;
            } catch (IllegalArgumentException refused) {
                ownerProblem = "its owner. " + refused.getMessage();
            }
        }
    }

    private ArchetypeInfo archetypeOf(Part save) {
        Archetype name = save.get("archetype").name(Archetype::ref);
        ArchetypeInfo archetype = layout.archetypes.find(name);
        if (archetype == null) {
            throw SaveText.refusal(
                    "its " + name + " is not part of these rules. Keep that for as long as saves use it.");
        }
        return archetype;
    }

    /** An actor keeps its lifespan, or its lack of one, whatever the rules now say. Saves before version 3 hold neither. */
    private void readLifespan(Part saved) {
        if (saved.isPresent() || conversion.listsOnlyWritten) {
            long ticks = !saved.isPresent() || saved.whole(0, SaveText.MAX_TICKS) == 0 ? 0 : conversion.length(saved);
            read.head[layout.head.keptLifespan] = ticks == read.archetype().numbers.lifespanTicks ? 0 : ticks + 1;
        }
    }

    private void readVariablesAndTags(Part save) {
        conversion
                .variables(save.get("variables"), "the actor", variable -> variable.scope == Scope.ACTOR, carried.rest)
                .forEach((variable, bits) -> {
                    read.setWord(variable.word, bits);
                    read.setWritten(variable, conversion.listsOnlyWritten && bits == variable.initial);
                });

        conversion.referByVariables(
                save.get("variables"),
                variable -> variable.scope != Scope.ACTOR
                        ? null
                        : (state, id) -> state.setVariable(variable, id, engine.now()));

        for (Part name : save.get("tags").items()) {
            TagInfo tag = conversion.find(layout.tags, name.name(Tag::of));
            if (tag != null) {
                read.setLooseTag(tag.index, true);
            } else {
                carried.rest.withArrayProperty("tags").add(conversion.copy(name));
            }
        }
    }

    private void readGiven(Part saved) {
        saved.get("tags").names(Tag::of).forEach(tag -> carried.given("tags").add(tag.name()));
        saved.get("effects")
                .names(Effect::ref)
                .forEach(effect -> carried.given("effects").add(effect.name()));
        saved.get("abilities")
                .names(Grantable::ref)
                .forEach(one -> carried.given("abilities").add(one.name()));
    }

    private void resumeWaiting(ServerActor restored) {
        ActorState state = restored.state();
        long seed = state.seed();
        state.copyFrom(read);
        state.wakeAt(0);

        ServerActor ownerHere = saves.simulation.find(new ActorId(owner));
        if (isSpawn && ownerHere != null) {
            seed = random.seedOfSpawn(state, seed, handle -> engine.lifecycle.isHandleTaken(ownerHere.state(), handle));
        }
        random.resume(state, seed);
        if (ownerHere == null && (owner != 0 || ownerIdentity.isPresent())) {
            ownerProblem = "its owner, which is not in this world";
        } else if (ownerHere != null && !restored.restoreOwner(owner, isSpawn)) {
            ownerProblem = "its owner, which is a spawn, or is predicted by all while this kit uses hidden values";
        }
        if (state.isSpawn() && ownerHere != null) {
            state.ownerStats = ownerStats.complete(saves.blankOwnerStats, ownerHere.state());
        }
        saves.adoptOrphans(restored, carried);

        Runnable settle = () -> {
            attributes.keepRatios(engine.lifecycle, state);
            abilities.interruptUnfit(engine, state);
        };
        engine.lifecycle.resume(state, settle, part -> !wasGiven(part) && !has(state, part));
        attributes.reportCuts(engine.lifecycle, state);
        waiting.resumeWaiting(engine, state);
    }

    /** Whether the archetype has given this tag, effect or ability before, even if the actor no longer has it. */
    private boolean wasGiven(Definition part) {
        return carried.given(part instanceof Tag ? "tags" : part instanceof Effect ? "effects" : "abilities")
                .contains(part.name());
    }

    private boolean has(ActorState state, Definition part) {
        if (part instanceof Effect) {
            return read.effects.stacksOf(layout.effects.get(part)) > 0;
        }
        int row = part instanceof Grantable ? state.abilities.find(layout.abilities.get(part)) : -1;
        return row >= 0 && state.abilities.explicitLevel(row) > 0;
    }
}
