package dev.precast.internal.recording;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Charges;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Phase;
import dev.precast.actor.Archetype;
import dev.precast.actor.Replication;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.id.Definition;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.text.Printable;
import dev.precast.rules.InvalidRulesException;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists by name the definitions that a recording's indices stand for, with the settings that showing them needs.
 * Reading it makes stand-in definitions, so a recording plays without the game's code.
 */
public final class RecordingSchema {
    private static final int MOST_OF_A_KIND = 4200;
    private static final int MOST_PARTS = 64;
    private static final int MOST_EFFECT_VARIABLES = 32;
    private static final Duration ANY_TIME = Duration.ofSeconds(1);
    private static final List<Visibility> VISIBILITIES =
            List.of(Visibility.PUBLIC, Visibility.OWNER, Visibility.SERVER, Visibility.TEAM);
    private static final List<Scope> SCOPES = List.of(Scope.ACTOR, Scope.ACTIVATION, Scope.EFFECT);
    private static final List<Replication> REPLICATIONS =
            List.of(Replication.MIXED, Replication.FULL, Replication.MINIMAL);
    private static final List<Class<?>> TYPES = List.of(
            FloatVariable.class, IntVariable.class, LongVariable.class, BooleanVariable.class, ActorVariable.class);
    private static final List<Function<String, Variable.Builder<? extends Variable>>> BUILDERS = List.of(
            Variable::ofFloat,
            Variable::ofInt,
            Variable::ofLong,
            Variable::ofBoolean,
            Variable::ofActor,
            Variable::ofAngle);

    /** The type of an angle, whose name is followed by the two ends of its range. */
    private static final int ANGLE = TYPES.size();

    /** The order of a layout's variables in a recording: first those that an actor holds, as its words have them. */
    static final class Places {
        private final List<VariableInfo> ordered;
        private final int[] places;

        Places(Layout layout) {
            ordered = layout.variables.all().stream()
                    .sorted(Comparator.comparingInt(variable -> variable.word < 0 ? Integer.MAX_VALUE : variable.word))
                    .toList();
            places = new int[ordered.size()];
            for (int place = 0; place < places.length; place++) {
                places[ordered.get(place).index] = place;
            }
        }

        int of(VariableInfo variable) {
            return places[variable.index];
        }

        VariableInfo[] actorVariables() {
            return ordered.stream().filter(variable -> variable.word >= 0).toArray(VariableInfo[]::new);
        }
    }

    public final int tickRate;
    public final Rules standIns;
    final List<Tag> tags;
    final List<Cue> cues;
    final List<Attribute> attributes;
    final List<Variable> variables;
    final List<Ability> abilities;
    final List<Effect> effects;
    final List<Archetype> archetypes;

    /** For each ability and each effect, which variable each of its places holds; -1 for none. */
    final List<List<String>> abilityPhases = new ArrayList<>();

    final List<int[]> abilityVariables = new ArrayList<>();

    final List<int[]> effectVariables = new ArrayList<>();

    private final Rules.Builder rules = Rules.builder();

    private RecordingSchema(ByteSource in) {
        tickRate = in.upTo(1000, "the tick rate");
        rules.tickRate(tickRate);
        tags = list(in, MOST_OF_A_KIND, () -> tag(in));
        cues = list(in, MOST_OF_A_KIND, () -> hiddenIf(in, Cue.named(in.text())));
        attributes = list(in, MOST_OF_A_KIND, () -> attribute(in));
        variables = list(in, MOST_OF_A_KIND, () -> variable(in));
        abilities = list(in, MOST_OF_A_KIND, () -> ability(in));
        effects = list(in, MOST_OF_A_KIND, () -> effect(in));
        archetypes = list(in, MOST_OF_A_KIND, () -> archetype(in));
        List<Variable> position = list(in, 3, () -> in.oneOf(variables));
        ByteSource.require(in.isAtEnd(), "its schema has bytes past its end");
        if (position.size() >= 2
                && position.get(0) instanceof FloatVariable x
                && position.get(1) instanceof FloatVariable y) {
            if (position.get(position.size() - 1) instanceof FloatVariable z && position.size() == 3) {
                rules.position(x, y, z);
            } else {
                rules.position(x, y);
            }
        }
        Stream.of(tags, cues, attributes, variables, abilities, effects, archetypes)
                .forEach(kind -> kind.forEach(rules::add));
        standIns = rules.build();
    }

    public static RecordingSchema read(byte[] bytes) {
        try {
            return new RecordingSchema(new ByteSource(bytes));
        } catch (InvalidRulesException e) {
            throw ByteSource.damaged(
                    "its schema is not valid. " + Printable.line(e.problems().get(0), 200));
        } catch (IllegalArgumentException e) {
            throw ByteSource.damaged("its schema is not valid. " + Printable.line(String.valueOf(e.getMessage()), 200));
        }
    }

    private static <T> List<T> list(ByteSource in, int most, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.upTo(most, "a count"); left > 0; left--) {
            items.add(reader.get());
        }
        return items;
    }

    private <T extends Definition> T hiddenIf(ByteSource in, T definition) {
        if (in.flag()) {
            rules.teamOnly(definition);
        }
        return definition;
    }

    private Tag tag(ByteSource in) {
        Tag tag = hiddenIf(in, Tag.of(in.text()));
        if (in.flag()) {
            rules.concealedBy(tag);
        }
        return tag;
    }

    private static Attribute attribute(ByteSource in) {
        String name = in.text();
        Visibility visibility = in.oneOf(VISIBILITIES);
        return Attribute.named(name)
                .visibility(visibility)
                .precision(precision(in, visibility))
                .build();
    }

    private static Variable variable(ByteSource in) {
        int type = in.upTo(ANGLE, "an index");
        Variable.Builder<? extends Variable> variable = BUILDERS.get(type).apply(in.text());
        if (type == ANGLE) {
            double min = Double.longBitsToDouble(in.signed());
            variable.range(min, Double.longBitsToDouble(in.signed())).initial(min);
        }
        variable.scope(in.oneOf(SCOPES));
        Visibility visibility = in.oneOf(VISIBILITIES);
        variable = variable.visibility(visibility).precision(precision(in, visibility));
        return (in.flag() ? variable.interpolated() : variable).build();
    }

    /** Only observers' values are rounded, and rules refuse a precision on any other. */
    private static float precision(ByteSource in, Visibility visibility) {
        float step = VariableInfo.asFloat(in.unsigned());
        return visibility == Visibility.PUBLIC || visibility == Visibility.TEAM ? step : 0;
    }

    private Ability ability(ByteSource in) {
        AbilityBuilder ability = Ability.named(in.text());
        int charges = in.upTo(Charges.MAX_COUNT, "a number of charges");
        if (charges > 0) {
            ability.charges(Charges.of(charges, ANY_TIME));
        }
        list(in, MOST_PARTS, () -> in.oneOf(tags)).forEach(tag -> ability.cooldown(tag, ANY_TIME));
        List<String> phases = list(in, MOST_PARTS, in::text);
        abilityPhases.add(phases);
        phases.forEach(phase -> ability.phases(Phase.of(phase, ANY_TIME)));
        abilityVariables.add(places(in));
        variablesAt(abilityVariables.get(abilityVariables.size() - 1)).forEach(ability::uses);
        return new Ability(ability);
    }

    private Effect effect(ByteSource in) {
        String name = in.text();
        EffectBuilder effect = Effect.infinite(name);
        if (in.flag()) {
            effect.visibleToAll();
        }
        list(in, MOST_PARTS, () -> in.oneOf(tags)).forEach(effect::tags);
        effectVariables.add(places(in));
        variablesAt(effectVariables.get(effectVariables.size() - 1))
                .limit(MOST_EFFECT_VARIABLES)
                .forEach(effect::variables);
        return hiddenIf(in, name.equals(Effect.COOLDOWN.name()) ? Effect.COOLDOWN : effect.build());
    }

    /** One number holds both settings. The upper half of its range is for an archetype that is predicted by all. */
    private static Archetype archetype(ByteSource in) {
        Archetype.Builder archetype = Archetype.named(in.text());
        int settings = in.upTo(2 * REPLICATIONS.size() - 1, "an index");
        archetype.replication(REPLICATIONS.get(settings % REPLICATIONS.size()));
        return (settings >= REPLICATIONS.size() ? archetype.predictedByAll() : archetype).build();
    }

    private int[] places(ByteSource in) {
        return list(in, MOST_PARTS, () -> in.upTo(variables.size(), "an index") - 1).stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private Stream<Variable> variablesAt(int[] places) {
        return Arrays.stream(places).filter(place -> place >= 0).mapToObj(variables::get);
    }

    /** @param isForClients whether to withhold the names of server-only definitions */
    static byte[] write(Layout layout, Places places, boolean isForClients) {
        ByteSink out = new ByteSink().unsigned(layout.tickRate);
        Rules rules = layout.rules;
        each(
                out,
                layout.tags.all(),
                tag -> name(out, tag)
                        .flag(rules.isTeamOnly(tag.definition))
                        .flag(rules.concealingTags().contains(tag.definition)));
        each(out, layout.cues.all(), cue -> name(out, cue).flag(rules.isTeamOnly(cue.definition)));
        each(
                out,
                layout.attributes.all(),
                attribute -> name(out, attribute, isForClients)
                        .unsigned(VISIBILITIES.indexOf(attribute.definition.visibility()))
                        .unsigned(VariableInfo.bits(attribute.definition.precision())));
        each(out, places.ordered, variable -> writeVariable(out, variable, isForClients));
        each(out, layout.abilities.all(), ability -> writeAbility(out, ability, layout, places));
        each(out, layout.effects.all(), effect -> writeEffect(out, effect, layout, places, isForClients));
        each(
                out,
                layout.archetypes.all(),
                archetype -> name(out, archetype)
                        .unsigned(REPLICATIONS.indexOf(archetype.definition.replication())
                                + (archetype.isShared ? REPLICATIONS.size() : 0)));
        each(out, rules.position(), axis -> out.unsigned(places.of(layout.variables.get(axis))));
        return out.copy(out.size());
    }

    private static void writeVariable(ByteSink out, VariableInfo variable, boolean isForClients) {
        Scope scope =
                variable.word >= 0 ? Scope.ACTOR : variable.scope == Scope.EFFECT ? Scope.EFFECT : Scope.ACTIVATION;
        Variable declared = variable.definition;
        name(out.unsigned(declared.isAngle() ? ANGLE : TYPES.indexOf(declared.getClass())), variable, isForClients);
        if (declared.isAngle()) {
            out.signed(Double.doubleToLongBits(declared.min())).signed(Double.doubleToLongBits(declared.max()));
        }
        out.unsigned(SCOPES.indexOf(scope))
                .unsigned(VISIBILITIES.indexOf(variable.definition.visibility()))
                .unsigned(VariableInfo.bits(variable.definition.precision()))
                .flag(variable.definition.isInterpolated());
    }

    private static void writeAbility(ByteSink out, AbilityInfo ability, Layout layout, Places places) {
        Charges charges = ability.numbers.charges;
        name(out, ability).unsigned(charges == null ? 0 : charges.count());
        IntStream global =
                ability.onGlobalCooldown ? IntStream.of(layout.tags.get(GlobalCooldown.TAG).index) : IntStream.empty();
        indices(out, IntStream.concat(global, Arrays.stream(ability.cooldownTags)));
        each(out, ability.traits.phases(), phase -> out.text(phase.name()));
        indices(out, Arrays.stream(ability.variables).mapToInt(variable -> places.of(variable) + 1));
    }

    private static void writeEffect(
            ByteSink out, EffectInfo effect, Layout layout, Places places, boolean isForClients) {
        name(out, effect, isForClients).flag(effect.traits.isVisibleToAll());
        indices(out, Arrays.stream(effect.labels));
        indices(
                out,
                Arrays.stream(effect.inputs)
                        .mapToInt(input ->
                                input.subject() instanceof VariableInfo variable ? places.of(variable) + 1 : 0));
        out.flag(layout.rules.isTeamOnly(effect.definition));
    }

    private static ByteSink name(ByteSink out, Compiled<?> compiled) {
        return out.text(compiled.definition.name());
    }

    private static ByteSink name(ByteSink out, Compiled<?> compiled, boolean isForClients) {
        return isForClients && compiled.isServerOnly
                ? out.text("precast.server-only." + compiled.index)
                : name(out, compiled);
    }

    private static void indices(ByteSink out, IntStream indices) {
        each(out, indices.limit(MOST_PARTS).boxed().toList(), index -> out.unsigned(index));
    }

    private static <T> void each(ByteSink out, List<T> items, Consumer<T> writer) {
        out.unsigned(items.size());
        items.forEach(writer);
    }
}
