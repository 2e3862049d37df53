package dev.precast.internal.recording;

import dev.precast.ability.Charges;
import dev.precast.ability.Phase;
import dev.precast.ability.Refusal;
import dev.precast.actor.AbilityView;
import dev.precast.effect.Stacking;
import dev.precast.id.Definition;
import dev.precast.id.PredictionKey;
import dev.precast.internal.engine.context.Applied;
import dev.precast.internal.engine.events.Hearing;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Projection;
import dev.precast.internal.view.WordValues;
import dev.precast.prediction.Outcome;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts recorded actors and events to the rules that play them, matching definitions by name. Anything without a
 * match is left out.
 */
final class Translator {
    /** As many effects and cooldowns as any rules allow an actor. */
    private static final int MOST_EFFECT_ROWS = 1024 + 4096;

    private final Layout layout;
    private final RecordingSchema schema;
    private final Hearing hearing;
    private final Set<Definition> recordedDefinitions;
    private final int[] flags;
    private final int[] concealingFlags;
    private final @Nullable VariableInfo[] variables;

    /** For each of the layout's interpolated variables, its place in the recording, or -1. */
    private final int[] interpolated;

    private final ActorState whole;
    private final ActorState projected;
    private final AbilityRows draft;

    /** @param layout has a definition for each of the schema's names */
    Translator(RecordingSchema schema, Layout layout) {
        this.layout = layout;
        this.schema = schema;
        recordedDefinitions = new HashSet<>(schema.standIns.all(Definition.class));
        hearing = new Hearing(layout, schema.standIns);
        flags = IntStream.concat(
                        schema.tags.stream().mapToInt(tag -> layout.tags.get(present(tag)).index),
                        schema.cues.stream().mapToInt(cue -> layout.flagOf(layout.cues.get(present(cue)))))
                .toArray();
        concealingFlags = schema.standIns.concealingTags().stream()
                .mapToInt(schema.tags::indexOf)
                .toArray();
        variables = new VariableInfo[schema.variables.size()];
        interpolated = new int[layout.interpolated.length];
        Arrays.fill(interpolated, -1);
        for (int place = 0; place < variables.length; place++) {
            Variable recorded = schema.variables.get(place);
            VariableInfo variable = layout.variables.get(present(recorded));
            if (variable.definition.getClass() == recorded.getClass()
                    && (variable.word >= 0) == (recorded.scope() == Scope.ACTOR)) {
                variables[place] = variable;
                if (variable.definition.isInterpolated()) {
                    interpolated[variable.word] = place;
                }
            }
        }
        whole = new ActorState(layout);
        projected = new ActorState(layout);
        draft = new AbilityRows(layout);
    }

    /** The widest audience whose values the recording holds for this actor. */
    static Audience recordedFor(RecordedEntity actor) {
        return Blocks.AUDIENCES.get((int) actor.identity(Blocks.AUDIENCE));
    }

    boolean isConcealed(RecordedEntity actor) {
        for (int flag : concealingFlags) {
            if ((actor.number(Blocks.FLAGS, 0, flag >>> 6) >>> flag & 1) != 0) {
                return true;
            }
        }
        return actor.identity(Blocks.LEFT_CONCEALED) != 0;
    }

    boolean hasSharedArchetype(RecordedEntity actor) {
        return schema.archetypes.get((int) actor.identity(Blocks.KIND) - 1).isPredictedByAll();
    }

    /** For any audience but the owner and the server, the state is as their client would have it. */
    void translate(RecordedEntity actor, Audience audience, ActorState into) {
        if (audience == Audience.OWNER || audience == Audience.SERVER || audience == recordedFor(actor)) {
            translate(actor, into);
            return;
        }
        translate(actor, whole);
        if (audience.seesSimulationState()) {
            Projection.forPrediction(whole, audience, into);
        } else {
            Projection.forObservers(whole, audience, projected);
            Projection.expand(projected, into);
        }
        into.setId(actor.id);
        // Tags that code added are not recorded separately, so the tags that an enemy sees cannot be recomputed.
        setFlags(actor, !audience.seesTeamSecrets(), into);
    }

    private void translate(RecordedEntity actor, ActorState into) {
        long[] identity = actor.block(Blocks.IDENTITY, 0);
        ArchetypeInfo archetype =
                layout.archetypes.get(present(schema.archetypes.get((int) identity[Blocks.KIND] - 1)));
        into.resetTo(archetype.defaults().whole);
        into.setId(actor.id);
        into.setOrigin(archetype, identity[Blocks.SPAWNER], 0, 0);
        into.setTeam((int) identity[Blocks.TEAM]);
        into.setOwner(identity[Blocks.OWNER], false);
        into.head[layout.head.teleports] = identity[Blocks.TELEPORTS];
        setValues(actor, into);
        setFlags(actor, false, into);
        actor.blocks.forEach((key, block) -> {
            if (Blocks.table(key) == Blocks.ABILITY && block[Blocks.KIND] != 0) {
                addAbility(actor, Blocks.index(key), block, into.abilities);
            } else if (Blocks.table(key) == Blocks.EFFECT && block[Blocks.KIND] != 0) {
                addEffect(actor, Blocks.index(key), block, into.effects);
            }
        });
    }

    private void setValues(RecordedEntity actor, ActorState into) {
        long[] block = Blocks.ZEROS;
        for (int place = 0; place < variables.length; place++) {
            block = place % Blocks.WIDTH == 0 ? actor.block(Blocks.VARIABLES, place / Blocks.WIDTH) : block;
            VariableInfo variable = variables[place];
            if (variable != null && variable.word >= 0) {
                into.setWord(variable.word, block[place % Blocks.WIDTH]);
            }
        }
        for (int place = 0; place < 2 * schema.attributes.size(); place += 2) {
            block = place % Blocks.WIDTH == 0 ? actor.block(Blocks.ATTRIBUTES, place / Blocks.WIDTH) : block;
            long current = block[place % Blocks.WIDTH];
            into.setAttribute(
                    layout.attributes.get(present(schema.attributes.get(place / 2))),
                    VariableInfo.asFloat(current ^ block[place % Blocks.WIDTH + 1]),
                    VariableInfo.asFloat(current));
        }
    }

    private void setFlags(RecordedEntity actor, boolean forEnemy, ActorState into) {
        Arrays.fill(into.head, layout.head.flags, layout.head.flags + layout.head.flagWords, 0);
        for (int word = 0; word * 64 < flags.length; word++) {
            long left =
                    actor.number(Blocks.FLAGS, 0, word) ^ (forEnemy ? actor.number(Blocks.ENEMY_FLAGS, 0, word) : 0);
            for (; left != 0; left &= left - 1) {
                int place = word * 64 + Long.numberOfTrailingZeros(left);
                if (place < flags.length) {
                    into.head[layout.head.flags + (flags[place] >>> 6)] |= 1L << flags[place];
                }
            }
        }
    }

    private void addAbility(RecordedEntity actor, int recordedRow, long[] block, AbilityRows rows) {
        int index = (int) block[Blocks.KIND] - 1;
        AbilityInfo ability = layout.abilities.get(present(schema.abilities.get(index)));
        int row = rows.findOrAdd(ability, 0);
        rows.setGrant(row, clamp(block[Blocks.GRANTED_LEVEL], 0, AbilityView.MAX_LEVEL), false);
        Charges charges = ability.numbers.charges;
        rows.setChargesUsed(row, clamp(block[Blocks.CHARGES_USED], 0, charges == null ? 0 : charges.count()));
        rows.setTick(row, AbilityRows.REFILL_START, block[Blocks.REFILL_START]);
        rows.setTick(row, AbilityRows.REFILL_END, block[Blocks.REFILL_END]);
        if (block[Blocks.LEVEL] != 0) {
            draft.draft(ability, clamp(block[Blocks.LEVEL], 1, AbilityView.MAX_LEVEL), block[Blocks.TARGET]);
            int[] places = schema.abilityVariables.get(index);
            for (int i = 0; i < places.length; i++) {
                setVariable(
                        draft,
                        places[i],
                        actor.number(Blocks.ABILITY_VARIABLES, recordedRow * Blocks.VARIABLE_BLOCKS_PER_ROW, i));
            }
            rows.activate(row, draft, 0, block[Blocks.START], block[Blocks.END]);
            rows.setPhase(row, phaseOf(schema.abilityPhases.get(index), block[Blocks.PHASE], ability));
        }
    }

    private static int phaseOf(List<String> recorded, long phase, AbilityInfo ability) {
        List<Phase> present = ability.traits.phases();
        for (int place = 0; place < present.size() && phase >= 0 && phase < recorded.size(); place++) {
            if (present.get(place).name().equals(recorded.get((int) phase))) {
                return place;
            }
        }
        return clamp(phase, 0, ability.phases.length - 1);
    }

    private void setVariable(AbilityRows activation, long recordedPlace, long bits) {
        VariableInfo variable = variableAt(recordedPlace);
        int place = variable == null ? -1 : activation.info(0).findVariable(variable);
        if (place >= 0) {
            activation.setVariable(0, place, bits);
        }
    }

    private void addEffect(RecordedEntity actor, int recordedRow, long[] block, EffectRows rows) {
        int index = (int) block[Blocks.KIND] - 1;
        EffectInfo effect = layout.effects.get(present(schema.effects.get(index)));
        int row = rows.count();
        if (row == MOST_EFFECT_ROWS || (effect == layout.cooldown && tagAt(block[Blocks.FIRST_TAG] - 1) < 0)) {
            return;
        }
        rows.reset(row, effect);
        rows.setTime(row, block[Blocks.START], block[Blocks.END]);
        rows.setLevel(row, clamp(block[Blocks.LEVEL] + 1, 1, AbilityView.MAX_LEVEL));
        rows.setStacks(row, clamp(block[Blocks.STACKS] + 1, 1, Stacking.MAX_LIMIT));
        rows.setSource(row, block[Blocks.SOURCE]);
        rows.setIdentity(row, block[Blocks.ORDER] > 0 ? block[Blocks.ORDER] : row + 1L, 0);
        rows.setInhibited(row, block[Blocks.INHIBITED] != 0);
        rows.setHandle(row, block[Blocks.HANDLE]);
        for (int position = 0;
                position < Blocks.TAGS && tagAt(block[Blocks.FIRST_TAG + position] - 1) >= 0;
                position++) {
            rows.addTag(row, tagAt(block[Blocks.FIRST_TAG + position] - 1));
        }
        int[] places = schema.effectVariables.get(index);
        for (int i = 0; i < places.length; i++) {
            VariableInfo variable = variableAt(places[i]);
            int input = variable == null ? -1 : effect.findInput(variable.definition, false);
            if (input >= 0) {
                rows.setInput(
                        row,
                        input,
                        actor.number(Blocks.EFFECT_VARIABLES, recordedRow * Blocks.VARIABLE_BLOCKS_PER_ROW, i));
            }
        }
    }

    /** One of the layout's interpolated variables as this audience has it; the given value if it has none. */
    float interpolated(RecordedEntity actor, VariableInfo variable, Audience audience, float otherwise) {
        if (interpolated[variable.word] < 0 || !audience.sees(variable)) {
            return otherwise;
        }
        long bits = actor.number(Blocks.VARIABLES, 0, interpolated[variable.word]);
        return VariableInfo.asFloat(audience.seesSimulationState() ? bits : variable.fromSteps(variable.toSteps(bits)));
    }

    /**
     * Returns whether this audience receives a cue or a moment, and copies it without the details that are hidden from
     * the audience.
     */
    boolean translate(RecordedEvent event, Audience audience, boolean isConcealed, OneShot into) {
        translate(event, into);
        hearing.hideReason(audience, into);
        if (event.kind == Events.MOMENT) {
            AbilityRows activation = into.moment.activation;
            VariableInfo[] own = activation.info(0).variables;
            for (int i = 0; i < own.length; i++) {
                activation.setVariable(0, i, audience.sees(own[i]) ? activation.variable(0, i) : 0);
            }
            activation.setKey(0, audience.seesSimulationState() ? activation.key(0) : 0);
        }
        return hearing.hears(audience, into, isConcealed);
    }

    /** For any event but an outcome. */
    void translate(RecordedEvent event, OneShot into) {
        long[] numbers = event.numbers;
        int subject = (int) numbers[Events.SUBJECT];
        long tick = event.frameTick - numbers[Events.AGE];
        switch (event.kind) {
            case Events.CUE -> {
                into.reset(OneShot.Kind.CUE, layout.cues.get(present(schema.cues.get(subject))).index, tick);
                setCue(numbers, into.cue);
            }
            case Events.MOMENT -> {
                AbilityInfo ability = layout.abilities.get(present(schema.abilities.get(subject)));
                into.reset(OneShot.Kind.MOMENT, ability.index, tick);
                setMoment(numbers, ability, into.moment);
            }
            default -> {
                into.reset(OneShot.Kind.HIT, layout.effects.get(present(schema.effects.get(subject))).index, tick);
                setHit(numbers, into.hit);
            }
        }
        into.actor = event.actor();
    }

    private void setCue(long[] numbers, OneShot.CuePart cue) {
        cue.source = numbers[Events.SOURCE];
        cue.magnitude = VariableInfo.asFloat(numbers[Events.MAGNITUDE]);
        cue.payload = Payload.targeting(WordValues.idOf(numbers[Events.TARGET]));
        for (int at = Events.fixedNumbers(Events.CUE);
                at + 1 < numbers.length && cue.payload.size() < Payload.MAX_VALUES;
                at += 2) {
            VariableInfo variable = variableAt(numbers[at]);
            cue.payload = variable == null ? cue.payload : variable.addTo(cue.payload, numbers[at + 1]);
        }
    }

    private void setMoment(long[] numbers, AbilityInfo ability, OneShot.MomentPart moment) {
        moment.which = Events.MOMENTS.get((int) numbers[Events.WHICH]);
        moment.reason = tagAt(numbers[Events.REASON]);
        moment.progress = VariableInfo.asFloat(numbers[Events.PROGRESS]);
        moment.activation.draft(
                ability, clamp(numbers[Events.LEVEL], 1, AbilityView.MAX_LEVEL), numbers[Events.TARGET]);
        moment.activation.setWord(0, AbilityRows.PULSES, numbers[Events.PULSES]);
        moment.activation.setKey(0, Math.max(0, numbers[Events.KEY]));
        for (int at = Events.fixedNumbers(Events.MOMENT); at + 1 < numbers.length; at += 2) {
            setVariable(moment.activation, numbers[at], numbers[at + 1]);
        }
    }

    private void setHit(long[] numbers, OneShot.HitPart hit) {
        hit.victim = numbers[Events.TARGET];
        hit.verdict = Events.VERDICTS.get((int) numbers[Events.VERDICT]);
        hit.applied = new ArrayList<>();
        for (int at = Events.fixedNumbers(Events.HIT); at + 1 < numbers.length; at += 2) {
            if (numbers[at] >= 0 && numbers[at] < schema.attributes.size()) {
                AttributeInfo attribute = layout.attributes.get(present(schema.attributes.get((int) numbers[at])));
                hit.applied.add(new Applied(attribute.index, VariableInfo.asFloat(numbers[at + 1])));
            }
            VariableInfo variable = variableAt(~numbers[at]);
            if (variable != null && hit.payload.size() < Payload.MAX_VALUES) {
                hit.payload = variable.addTo(hit.payload, numbers[at + 1]);
            }
        }
    }

    Outcome outcome(RecordedEvent event) {
        List<Tag> reasons = Arrays.stream(event.numbers)
                .skip(Events.fixedNumbers(Events.OUTCOME))
                .mapToInt(this::tagAt)
                .filter(tag -> tag >= 0)
                .mapToObj(tag -> layout.tags.at(tag).definition)
                .toList();
        return new Outcome(
                WordValues.idOf(event.actor()),
                new PredictionKey(Math.max(0, event.numbers[Events.OUTCOME_KEY])),
                layout.abilities.get(present(schema.abilities.get((int) event.numbers[Events.SUBJECT]))).definition,
                Refusal.of(reasons));
    }

    private int tagAt(long place) {
        return place >= 0 && place < schema.tags.size() ? flags[(int) place] : -1;
    }

    /** A former name leads to the renamed definition, unless the recording has that as well. */
    private Definition present(Definition recorded) {
        Definition renamed = layout.rules.afterRenaming(recorded);
        return recordedDefinitions.contains(renamed) ? recorded : renamed;
    }

    private @Nullable VariableInfo variableAt(long place) {
        return place >= 0 && place < variables.length ? variables[(int) place] : null;
    }

    private static int clamp(long value, int least, int most) {
        return (int) Math.max(least, Math.min(most, value));
    }
}
