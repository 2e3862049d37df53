package dev.precast.rules;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.ExecutionHook;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.AttributeSet;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.Modifier;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;
import dev.precast.variable.VectorVariable;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the definitions that clients can do without. The search starts from all that clients need, and follows what those
 * mention. Whatever it does not reach is the server's alone.
 */
final class ServerOnlyDefinitions {
    private final Map<Definition, Definition> definitions;

    /** For each definition that clients need, a definition that mentions it; or itself, if the game added it. */
    private final Map<Definition, Definition> neededBy = new HashMap<>();

    private final Deque<Definition> unfollowed = new ArrayDeque<>();

    private ServerOnlyDefinitions(Map<Definition, Definition> definitions) {
        this.definitions = definitions;
    }

    /**
     * @param added the definitions that the game added in the ordinary way
     * @param declared the definitions that it declared server-only
     */
    static Set<Definition> find(
            Map<Definition, Definition> definitions,
            List<Definition> added,
            Set<Definition> declared,
            Problems problems) {
        ServerOnlyDefinitions search = new ServerOnlyDefinitions(definitions);
        added.stream()
                .filter(root -> !declared.contains(root) && !search.isSecretValue(root))
                .forEach(root -> search.need(root, root));
        definitions.keySet().stream().filter(one -> !search.mayBeLeftOut(one)).forEach(one -> search.need(one, one));
        search.followAll();
        declared.forEach(one -> search.check(search.resolve(one), problems));

        Set<Definition> found = new HashSet<>(definitions.keySet());
        found.removeAll(search.neededBy.keySet());
        return found;
    }

    private void need(Definition definition, Definition user) {
        if (neededBy.putIfAbsent(definition, user) == null) {
            unfollowed.add(resolve(definition));
        }
    }

    private void followAll() {
        while (!unfollowed.isEmpty()) {
            Definition user = unfollowed.remove();
            for (Definition used : user.dependencies()) {
                // No client is sent an archetype's value for such an attribute, so that mention does not make clients
                // need the attribute.
                if (!(user instanceof Archetype && isSecretValue(used))) {
                    need(used, user);
                }
            }
        }
    }

    private boolean isSecretValue(Definition reference) {
        Definition definition = resolve(reference);
        if (definition instanceof VariableArray || definition instanceof VectorVariable) {
            return definition.dependencies().stream().allMatch(this::isSecretValue);
        }
        return definition instanceof Attribute attribute
                ? attribute.visibility() == Visibility.SERVER
                : definition instanceof Variable variable && variable.visibility() == Visibility.SERVER;
    }

    /** True only for definitions that appear in no state or message that a client gets. */
    private boolean mayBeLeftOut(Definition reference) {
        Definition definition = resolve(reference);
        if (definition instanceof Effect effect) {
            return EffectSettings.of(effect).isInstant()
                    && !EffectSettings.of(effect).isDeliveredWhenSeen();
        } else if (definition instanceof Variable variable) {
            // A public one could go out with a cue.
            return (variable.scope() == Scope.EFFECT && variable.visibility() == Visibility.OWNER)
                    || (isSecretValue(variable) && !variable.isInterpolated());
        }
        return isSecretValue(definition)
                || definition instanceof Calculation
                || definition instanceof ExecutionHook
                || definition instanceof AttributeSet;
    }

    private void check(Definition declared, Problems problems) {
        if (!mayBeLeftOut(declared)) {
            problems.add(
                    declared,
                    "cannot be server-only, since clients are sent it. That is for instant effects that land at once, calculations,"
                            + " execution hooks, and values with the visibility 'server' that are not interpolated.");
        } else if (neededBy.containsKey(declared)) {
            problems.add(
                    declared,
                    "is server-only, but clients need " + neededBy.get(declared)
                            + ", which mentions it. Use it only from server" + " code, or drop 'serverOnly'.");
        } else if (declared instanceof ExecutionHook hook && !hook.onlyReacts()) {
            neededBy.keySet().stream()
                    .map(this::resolve)
                    .filter(needed -> needed instanceof Effect effect && isHooked(effect, hook))
                    .min(Comparator.comparing(Definition::name))
                    .ifPresent(effect -> problems.add(
                            hook,
                            "is server-only, but can change " + effect
                                    + ", so clients must know not to predict that. Give clients a"
                                    + " hook of the same name with an empty 'before', and drop 'serverOnly'."));
        }
    }

    private boolean isHooked(Effect effect, ExecutionHook hook) {
        EffectSettings traits = EffectSettings.of(effect);
        return (traits.isInstant() || traits.period() != null)
                && Stream.concat(
                                traits.modifiers().stream().map(Modifier::attribute),
                                traits.calculations().stream()
                                        .flatMap(used -> ((Calculation) resolve(used)).outputs().stream()))
                        .anyMatch(hook.attributes()::contains);
    }

    private Definition resolve(Definition reference) {
        return requireNonNull(definitions.get(reference));
    }
}
