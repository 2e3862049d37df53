package dev.precast.internal.state;

import static java.util.Objects.requireNonNull;

import dev.precast.effect.EffectSpec;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Defaults;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.HeadLayout;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.WordConversion;
import java.util.Arrays;

/** Makes the copy of a state that one {@link Audience} is sent. No other form of a state is ever encoded. */
public final class Projection {
    private static final WordConversion TO_OWNER = Audience.OWNER::sent;
    private static final WordConversion TO_OBSERVERS = Audience.OBSERVER::sent;

    private static final WordConversion TO_ALLIES = Audience.ALLY::sent;

    private static final WordConversion TO_PREDICTORS = Audience.PREDICTOR::sent;
    private static final WordConversion TO_ALLIED_PREDICTORS = Audience.ALLIED_PREDICTOR::sent;

    private Projection() {}

    public static void forOwner(ActorState state, ActorState into) {
        Defaults defaults = state.archetype().defaults();
        into.copyFrom(state);
        convertValues(state, defaults.whole, into, defaults.sentTo(Audience.OWNER), TO_OWNER);
        // An owner must not learn that a server-only value has been written.
        for (int i = 0; i < state.layout.head.serverOnlyBits.length; i++) {
            into.head[state.layout.head.written + i] &= ~state.layout.head.serverOnlyBits[i];
        }
        for (int row = 0; row < into.effects.count(); row++) {
            if (into.effects.isUsed(row)) {
                copyEffectValues(state, row, into.effects, row, Audience.OWNER);
            }
        }
        if (into.waiting != null) {
            hideWaitingValues(requireNonNull(state.waiting), into.waiting);
        }
    }

    private static void hideWaitingValues(EffectRows from, EffectRows into) {
        for (int row = 0; row < from.count(); row++) {
            if (from.isUsed(row)) {
                EffectInfo effect = from.info(row);
                copyAmounts(from, row, into, row, Audience.OWNER, from.source(row) != EffectRows.SELF);
                for (int i = 0; effect.hidesAmountsWhileWaiting && i < effect.modifiers.length; i++) {
                    into.setMagnitude(row, i, 0);
                }
                for (int i = 0; i < effect.inputs.length; i++) {
                    into.setInput(row, i, Audience.OWNER.sentWhileWaiting(effect, i, from.input(row, i)));
                }
            }
        }
    }

    /** For any audience that steps the actor: its owner, or a client that predicts it as a shared actor. */
    public static void forPrediction(ActorState state, Audience audience, ActorState into) {
        if (audience == Audience.OWNER) {
            forOwner(state, into);
            return;
        }
        Layout layout = state.layout;
        Defaults defaults = state.archetype().defaults();
        into.copyFrom(state);
        convertValues(
                state,
                defaults.whole,
                into,
                defaults.sentTo(audience),
                audience.seesTeamSecrets() ? TO_ALLIED_PREDICTORS : TO_PREDICTORS);
        // Clear the written bits, which would reveal that a hidden value was set. Only saves and retunes read them.
        for (ValueInfo<?> value : layout.hiddenValues) {
            into.setWritten(value, false);
        }
        if (into.waiting != null) {
            into.waiting.clear();
        }
        if (layout.hasTeamOnlyParts && !audience.seesTeamSecrets()) {
            showToPredictingEnemies(state, into);
            return;
        }
        for (int row = 0; row < into.effects.count(); row++) {
            if (into.effects.isUsed(row)) {
                copyEffectValues(state, row, into.effects, row, audience);
            }
        }
    }

    /**
     * Like {@link #showToEnemies}. It also renumbers the effects, since a gap in their serials would reveal a hidden
     * one.
     */
    private static void showToPredictingEnemies(ActorState state, ActorState into) {
        Layout layout = state.layout;
        FlagSources.collect(state, Audience.PREDICTOR, into.head, layout.head.flags);
        for (int tag = 0; tag < layout.tags.size(); tag++) {
            into.setLooseTag(tag, state.hasLooseTag(tag) && Audience.PREDICTOR.sees(layout.tags.at(tag)));
        }
        EffectRows rows = state.effects;
        into.effects.clear();
        for (int row = oldestAfter(rows, 0); row >= 0; row = oldestAfter(rows, rows.serial(row))) {
            if (isShown(state, row, Audience.PREDICTOR)) {
                int place = into.effects.count();
                into.effects.copyRow(place, rows, row);
                into.effects.setIdentity(place, place + 1L, rows.cause(row));
                into.effects.setWord(place, EffectRows.TAGS, 0);
                copyEffectTags(rows, row, into.effects, place, Audience.PREDICTOR);
                copyEffectValues(state, row, into.effects, place, Audience.PREDICTOR);
            }
        }
        into.head[layout.head.serial] = into.effects.count();
    }

    /** Whether {@link #forPrediction} puts an effect in another row. Rows decide the order of periods in one tick. */
    public static boolean movesEffects(ActorState state, Audience audience) {
        if (!state.layout.hasTeamOnlyParts || audience.seesTeamSecrets()) {
            return false;
        }
        EffectRows rows = state.effects;
        for (int row = 1; row < rows.count(); row++) {
            if (rows.isUsed(row) && (!rows.isUsed(row - 1) || rows.serial(row) < rows.serial(row - 1))) {
                return true;
            }
        }
        return false;
    }

    /** Whether an audience gets the effect in this row. */
    public static boolean isShown(ActorState state, int row, Audience audience) {
        EffectRows rows = state.effects;
        return audience.sees(rows.info(row), state.archetype())
                && (rows.info(row) != state.layout.cooldown || audience.sees(rows.tagInfo(row, 0)));
    }

    /** Values that have a precision become counts of steps, which {@link #expand} turns back. */
    public static void forObservers(ActorState state, Audience audience, ActorState into) {
        into.clear();
        wordsForObservers(state, audience, into);
        rowsForObservers(state, audience, into);
    }

    /**
     * The part of {@link #forObservers} that reads no rows. If teams have secrets, an enemy's flags are recomputed
     * afterwards.
     */
    public static void wordsForObservers(ActorState state, Audience audience, ActorState into) {
        HeadLayout head = state.layout.head;
        Defaults defaults = state.archetype().defaults();
        if (audience == Audience.ALLY) {
            convertValues(state, defaults.whole, into, defaults.sentTo(audience), TO_ALLIES);
        } else {
            convertValues(state, defaults.whole, into, defaults.sentToObservers, TO_OBSERVERS);
        }
        System.arraycopy(state.head, head.flags, into.head, head.flags, head.observedSize - head.flags);
        into.head[head.archetype] = KindWord.withMark(state.kind(), audience == Audience.ALLY);
    }

    private static void rowsForObservers(ActorState state, Audience audience, ActorState into) {
        for (int row = 0; row < state.abilities.count(); row++) {
            if (state.abilities.isActive(row)) {

                showActivation(state.abilities, row, into.abilities);
            }
        }
        if (state.layout.hasTeamSecrets && !audience.seesTeamSecrets()) {
            showToEnemies(state, into);
            return;
        }
        for (int row = 0; row < state.effects.count(); row++) {
            if (state.effects.isUsed(row) && audience.sees(state.effects.info(row), state.archetype())) {
                showEffect(state, row, into.effects, row, audience);
            }
        }
    }

    /** Recomputes the flags and packs the effect rows, so that no parent tag or empty row reveals something hidden. */
    private static void showToEnemies(ActorState state, ActorState into) {
        Layout layout = state.layout;
        FlagSources.collect(state, Audience.OBSERVER, into.head, layout.head.flags);
        EffectRows rows = state.effects;
        for (int row = oldestAfter(rows, 0); row >= 0; row = oldestAfter(rows, rows.serial(row))) {
            if (isShown(state, row, Audience.OBSERVER)) {
                showEffect(state, row, into.effects, into.effects.count(), Audience.OBSERVER);
            }
        }
    }

    private static int oldestAfter(EffectRows rows, long serial) {
        EffectIndex index = rows.index();
        return index == null ? rows.oldestAfter(serial) : index.oldestAfter(serial);
    }

    /** Makes a readable state of what an observer received. */
    public static void expand(ActorState received, ActorState into) {
        Defaults defaults = received.archetype().defaults();
        into.copyFrom(received);
        convertValues(received, defaults.sentToObservers, into, defaults.shownToObservers, Audience::shownToObserver);
    }
    /**
     * Writes the words of a seen actor.
     *
     * @param received whether the state is one that {@link #forObservers} made
     */
    public static void forSight(ActorState state, boolean received, long[] into, int at) {
        SightLayout sight = state.layout.sight;
        into[at + SightLayout.KIND] = KindWord.withMark(state.kind(), state.isConcealed());
        into[at + SightLayout.SPAWNER] = state.spawner();
        into[at + SightLayout.TELEPORTS] = state.teleports();
        for (int i = 0; i < sight.values.length; i++) {
            long word = state.word(sight.values[i].word);
            into[at + SightLayout.VALUES + i] = received ? Audience.shownToObserver(sight.values[i], word) : word;
        }
        Arrays.fill(into, at + sight.firstTagWord, at + sight.size, 0);
        for (int i = 0; i < sight.tags.length; i++) {
            into[at + sight.firstTagWord + (i >>> 6)] |= state.hasFlag(sight.tags[i]) ? 1L << i : 0;
        }
    }

    private static void convertValues(
            ActorState from,
            Defaults.Words fromDefaults,
            ActorState into,
            Defaults.Words defaults,
            WordConversion conversion) {
        Layout layout = from.layout;
        for (int word = 0; word < layout.head.flags; word++) {
            into.head[word] = conversion.convert(requireNonNull(layout.values[word]), from.head[word]);
        }
        if (layout.head.pageCount > 0) {
            into.pages.convert(from, fromDefaults.pages, defaults.pages, conversion);
        }
    }

    private static void showActivation(AbilityRows from, int row, AbilityRows into) {
        into.ensure(row + 1);
        for (int column = AbilityRows.ABILITY; column <= AbilityRows.TARGET; column++) {
            into.setWord(row, column, from.word(row, column));
        }
        into.setCommitted(row, false);
        into.setHeld(row, false);
    }

    private static void showEffect(ActorState state, int row, EffectRows into, int intoRow, Audience audience) {
        EffectRows from = state.effects;
        into.reset(intoRow, from.info(row));
        into.setTime(intoRow, from.start(row), from.end(row));
        into.setSource(intoRow, from.source(row));
        into.setWord(intoRow, EffectRows.STATUS, from.word(row, EffectRows.STATUS));
        copyEffectTags(from, row, into, intoRow, audience);
        copyEffectValues(state, row, into, intoRow, audience);
    }

    private static void copyEffectTags(EffectRows from, int row, EffectRows into, int intoRow, Audience audience) {
        for (int position = 0; position < EffectSpec.MAX_TAGS && from.tag(row, position) >= 0; position++) {
            if (audience.sees(from.tagInfo(row, position))) {
                into.addTag(intoRow, from.tag(row, position));
            }
        }
    }

    private static void copyEffectValues(ActorState state, int row, EffectRows into, int intoRow, Audience audience) {
        EffectRows from = state.effects;
        EffectInfo effect = from.info(row);
        boolean foreign = state.withholdsNumbers(from, row);
        copyAmounts(from, row, into, intoRow, audience, foreign);
        for (int i = 0; i < effect.inputs.length; i++) {
            into.setInput(intoRow, i, audience.sent(effect.inputs[i], foreign, from.input(row, i)));
        }
    }

    private static void copyAmounts(
            EffectRows from, int row, EffectRows into, int intoRow, Audience audience, boolean foreign) {
        EffectInfo effect = from.info(row);
        for (int i = 0; i < effect.modifiers.length; i++) {
            into.setMagnitude(
                    intoRow,
                    i,
                    audience.receivesAmount(effect, effect.modifiers[i], foreign) ? from.magnitude(row, i) : 0);
        }
    }
}
