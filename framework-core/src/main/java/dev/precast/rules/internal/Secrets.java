package dev.precast.rules.internal;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.GameEvent;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.PredictedHook;
import dev.precast.ability.Sight;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.PipelineHooks;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Modifier;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the hidden values that a definition uses, directly or through others. Every client steps a shared actor, so its
 * predicted code must use none. Server-only values do not count here, since no predicted code can reach them on any
 * actor.
 */
public final class Secrets {
    private final Rules rules;

    /** The team-only tags and their parents. A test for such a parent would give a team-only tag away. */
    private final Set<Tag> revealingTags = new HashSet<>();

    private final Map<Tag, List<Ability>> grantedByTag = new HashMap<>();

    /** For each definition that leads to a secret, the next one on a shortest way there. A secret maps to itself. */
    private final Map<Definition, Definition> nextStep = new HashMap<>();

    public Secrets(Rules rules) {
        this.rules = rules;
        for (Tag tag : rules.all(Tag.class)) {
            if (rules.isTeamOnly(tag)) {
                Stream.iterate(tag, Objects::nonNull, Tag::parent).forEach(revealingTags::add);
            }
        }
        for (Ability ability : rules.all(Ability.class)) {
            for (Tag tag : settings(ability).grantingTags()) {
                grantedByTag.computeIfAbsent(tag, key -> new ArrayList<>()).add(ability);
            }
        }
        searchBackFromSecrets();
    }

    private void searchBackFromSecrets() {
        Map<Definition, List<Definition>> users = new HashMap<>();
        Deque<Definition> queue = new ArrayDeque<>();
        for (Definition definition : rules.all(Definition.class)) {
            if (isSecret(definition) || (definition instanceof Archetype spawn && startsConcealed(spawn))) {
                nextStep.put(definition, definition);
                queue.add(definition);
            }
            usedBy(definition)
                    .forEach(used -> users.computeIfAbsent(used, key -> new ArrayList<>())
                            .add(definition));
        }
        while (!queue.isEmpty()) {
            Definition used = queue.remove();
            for (Definition user : users.getOrDefault(used, List.of())) {
                if (nextStep.putIfAbsent(user, used) == null) {
                    queue.add(user);
                }
            }
        }
    }

    /**
     * Why a shared actor's step cannot use the definition, with the remedy; null if it can. It is the rest of a
     * sentence after "uses".
     */
    public @Nullable String problemWith(Definition used) {
        if (!nextStep.containsKey(used)) {
            return null;
        }
        List<Definition> path = new ArrayList<>(List.of(used));
        for (Definition at = used; !at.equals(nextStep.get(at)); ) {
            at = requireNonNull(nextStep.get(at));
            path.add(at);
        }
        Definition secret = rules.resolve(Definition.class, path.get(path.size() - 1));
        return path.stream().map(Definition::toString).collect(Collectors.joining(" -> ")) + ", which "
                + describe(secret);
    }

    /** One such text for each part of an archetype's kit that its actors could not have if they were shared. */
    public List<String> problemsOfKit(Archetype archetype) {
        return usedBy(archetype)
                .distinct()
                .map(this::problemWith)
                .filter(Objects::nonNull)
                .toList();
    }

    private String describe(Definition secret) {
        if (secret instanceof Archetype) {
            return "starts concealed. Enemies would work out where it is, so spawn it in an authority hook, and add it to"
                    + " the rules and not to uses(...).";
        }
        String what = rules.isTeamOnly(secret) || visibilityOf(secret) == Visibility.TEAM
                ? "is team-only"
                : secret instanceof Tag ? "has a team-only tag under it" : "is declared owner-only";
        return what + ". Every client runs a shared actor's predicted code, so make that public, or use it only in"
                + " authority hooks, and add it to the rules and not to uses(...).";
    }

    /**
     * Whether an effect touches a value of its target that is hidden from some clients that predict a shared target.
     */
    public boolean touchesTarget(Effect effect) {
        EffectSettings traits = settings(effect);
        Stream<Definition> written = writtenBy(effect).flatMap(this::withPools);
        Stream<Definition> others = Stream.concat(
                effect.dependencies().stream().filter(used -> used instanceof Tag || used instanceof Cue),
                readsOf(effect)
                        .filter(read -> read.subject() instanceof Attribute && !read.isFromSource())
                        .map(Read::subject));
        return isSecret(effect)
                || others.anyMatch(this::isSecret)
                || written.anyMatch(nextStep::containsKey)
                || (executes(traits) && hooksOf(effect, PredictedHook.class).anyMatch(nextStep::containsKey));
    }

    private boolean isSecret(Definition definition) {
        if (definition instanceof Tag tag) {
            return revealingTags.contains(tag);
        }
        Visibility visibility = visibilityOf(definition);
        return rules.isTeamOnly(definition)
                || ((visibility == Visibility.OWNER || visibility == Visibility.TEAM)
                        && (!(definition instanceof Variable)
                                || rules.resolve(Variable.class, definition).isHidden()));
    }

    private Visibility visibilityOf(Definition definition) {
        Definition declared = rules.resolve(Definition.class, definition);
        return declared instanceof Variable variable
                ? variable.visibility()
                : declared instanceof Attribute attribute ? attribute.visibility() : Visibility.PUBLIC;
    }

    private boolean isServerOnly(Definition value) {
        return visibilityOf(value) == Visibility.SERVER;
    }

    /** The definitions that predicted code uses indirectly when it uses this one. */
    private Stream<? extends Definition> usedBy(Definition definition) {
        if (definition instanceof Archetype archetype) {
            return kitOf(archetype);
        } else if (definition instanceof Ability ability) {
            return usedByAbility(ability);
        } else if (definition instanceof Effect effect) {
            return usedByEffect(effect);
        } else if (definition instanceof GameSystem system) {
            return withoutSeen(system.dependencies(), rules.sight(system));
        } else if (definition instanceof Attribute attribute) {
            // A public bound is sent as it is, whatever it is derived from.
            return attribute.dependencies().stream()
                    .filter(used -> !isServerOnly(attribute)
                            && !(used instanceof Tag)
                            && (isSecret(used) || attribute.route().contains(used)));
        } else if (definition instanceof GameEvent event) {
            return event.variables().stream();
        }
        return definition instanceof Tag || definition instanceof ExecutionHook
                ? Stream.empty()
                : definition.dependencies().stream();
    }

    private Stream<? extends Definition> kitOf(Archetype archetype) {
        return Stream.<Stream<? extends Definition>>of(
                        archetype.abilities().keySet().stream(),
                        archetype.effects().stream(),
                        abilitiesGrantedBy(archetype.tags().stream()),
                        rules.all(GameSystem.class).stream().filter(system -> system.runsOn(archetype)),
                        rules.all(Attribute.class).stream().filter(Attribute::isTimeScale))
                .flatMap(part -> part);
    }

    private Stream<? extends Definition> usedByAbility(Ability ability) {
        AbilitySettings traits = settings(ability);
        List<GlobalCooldown> global =
                traits.takesPress() && !traits.isOffGlobalCooldown() ? rules.all(GlobalCooldown.class) : List.of();
        boolean coolsDown = !traits.cooldownEntries().isEmpty() || traits.charges() != null || !global.isEmpty();
        return Stream.<Stream<? extends Definition>>of(
                        withoutSeen(traits.dependencies(), traits.sight()),
                        abilitiesGrantedBy(ownedTags(traits)),
                        global.stream(),
                        Stream.of(Effect.COOLDOWN).filter(cooldown -> coolsDown))
                .flatMap(part -> part);
    }

    /** Clients never compute the parts of an effect that a server-only value or a server hook leaves to the server. */
    private Stream<? extends Definition> usedByEffect(Effect effect) {
        EffectSettings traits = settings(effect);
        boolean readsServerOnly = readsOf(effect).map(Read::subject).anyMatch(this::isServerOnly);
        boolean executesOnServer = executes(traits)
                && (writtenBy(effect).flatMap(this::withPools).anyMatch(this::isServerOnly)
                        || !hooksOf(effect, ExecutionHook.class).allMatch(ExecutionHook::onlyReacts));
        Stream<Definition> granted = Stream.concat(
                abilitiesGrantedBy(traits.grantedTags().stream()), traits.grantedAbilities().keySet().stream());
        if (readsServerOnly || (executesOnServer && traits.isInstant())) {
            return granted;
        }
        Stream<? extends Definition> own = executesOnServer
                ? Stream.concat(
                        effect.dependencies().stream()
                                .filter(used -> !(used instanceof Attribute || used instanceof Calculation)),
                        traits.reads().stream().map(Read::subject))
                : Stream.concat(
                        effect.dependencies().stream(),
                        hooksOf(effect, PredictedHook.class).filter(hook -> executes(traits)));
        return Stream.concat(own, granted);
    }

    /** Drops the values that code sees of other actors, since those are public and are only read. */
    private static Stream<Definition> withoutSeen(List<Definition> dependencies, @Nullable Sight sight) {
        List<Definition> used = new ArrayList<>(dependencies);
        if (sight != null) {
            sight.values().forEach(used::remove);
        }
        return used.stream();
    }

    private Stream<Ability> abilitiesGrantedBy(Stream<Tag> tags) {
        return tags.flatMap(tag -> Stream.iterate(tag, Objects::nonNull, Tag::parent))
                .flatMap(tag -> grantedByTag.getOrDefault(tag, List.of()).stream());
    }

    private boolean startsConcealed(Archetype archetype) {
        List<Tag> tags = new ArrayList<>(archetype.tags());
        Set<Effect> applied = new HashSet<>();
        for (Deque<Effect> queue = new ArrayDeque<>(archetype.effects()); !queue.isEmpty(); ) {
            Effect effect = queue.remove();
            if (applied.add(effect)) {
                tags.addAll(settings(effect).grantedTags());
                queue.addAll(settings(effect).followUps(FollowUp.ON_APPLICATION));
            }
        }
        Stream<Tag> ofPassives = Stream.<Stream<? extends Definition>>of(
                        archetype.abilities().keySet().stream(),
                        abilitiesGrantedBy(tags.stream()),
                        applied.stream().flatMap(effect -> settings(effect).grantedAbilities().keySet().stream()))
                .flatMap(abilities -> abilities)
                .map(ability -> settings(rules.resolve(Ability.class, ability)))
                .filter(AbilitySettings::startsOnGrant)
                .flatMap(passive -> Stream.concat(
                        passive.ownedTags().stream(),
                        passive.phases().stream().limit(1).flatMap(first -> first.ownedTags().stream())));
        return Stream.concat(tags.stream(), ofPassives)
                .anyMatch(tag -> rules.concealingTags().stream().anyMatch(tag::matches));
    }

    private static Stream<Tag> ownedTags(AbilitySettings traits) {
        return Stream.concat(
                traits.ownedTags().stream(), traits.phases().stream().flatMap(phase -> phase.ownedTags().stream()));
    }

    private static boolean executes(EffectSettings traits) {
        return traits.isInstant() || traits.period() != null;
    }

    private Stream<Attribute> writtenBy(Effect effect) {
        return Stream.concat(
                settings(effect).modifiers().stream().map(Modifier::attribute),
                calculationsOf(effect).flatMap(calculation -> calculation.outputs().stream()));
    }

    private Stream<Definition> withPools(Attribute attribute) {
        return Stream.concat(Stream.of(attribute), rules.resolve(Attribute.class, attribute).route().stream());
    }

    private Stream<Read> readsOf(Effect effect) {
        return Stream.concat(
                settings(effect).reads().stream(),
                calculationsOf(effect).flatMap(calculation -> Read.of(calculation).stream()));
    }

    private Stream<Calculation> calculationsOf(Effect effect) {
        return settings(effect).calculations().stream().map(named -> rules.resolve(Calculation.class, named));
    }

    private <H extends Definition> Stream<H> hooksOf(Effect effect, Class<H> kind) {
        return rules.all(kind).stream()
                .filter(hook -> writtenBy(effect).anyMatch(PipelineHooks.watchedBy(hook)::contains));
    }

    private EffectSettings settings(Effect effect) {
        return EffectSettings.of(rules.traits(effect));
    }

    private AbilitySettings settings(Ability ability) {
        return AbilitySettings.of(rules.traits(ability));
    }
}
