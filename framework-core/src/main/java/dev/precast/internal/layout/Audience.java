package dev.precast.internal.layout;

import dev.precast.actor.Replication;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.variable.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of an actor's values each kind of viewer may see. Views, projections and codecs all use it. For
 * one-shots, see {@code Hearing}.
 */
public enum Audience {
    /** A client that sees the actor, and is not known to be on its team. */
    OBSERVER,
    /** An observer on the actor's team, in rules that hide anything from enemies. */
    ALLY,

    /** A client that predicts another player's shared actor. A shared actor's steps see no more than this audience. */
    PREDICTOR,
    /** A predictor that is on the actor's team. */
    ALLIED_PREDICTOR,

    /** The client that controls the actor. Predicted code sees no more than this on any machine. */
    OWNER,

    SERVER;

    @SuppressWarnings("EnumOrdinal") // The number never leaves the process.
    private final int bit = 1 << ordinal();

    /** The audience of a player who does not own the actor; null if the actor is concealed from that player. */
    public static @Nullable Audience ofViewer(boolean isAlly, boolean isConcealed) {
        return isAlly ? ALLY : isConcealed ? null : OBSERVER;
    }

    /** The audience that an observer of a shared actor becomes when it predicts the actor. */
    public Audience predicting() {
        return seesTeamSecrets() ? ALLIED_PREDICTOR : PREDICTOR;
    }

    public boolean sees(ValueInfo<?> value) {
        return (value.seenBy & bit) != 0;
    }

    /** The audiences that see a value, as a mask. Each value keeps it, because every read of the value asks. */
    static int thatSee(Visibility visibility, boolean isHidden) {
        int predictors = isHidden ? 0 : PREDICTOR.bit | ALLIED_PREDICTOR.bit;
        return switch (visibility) {
            case PUBLIC -> ~0;
            case TEAM -> ~(OBSERVER.bit | PREDICTOR.bit);
            case OWNER -> OWNER.bit | SERVER.bit | predictors;
            case SERVER -> SERVER.bit;
        };
    }

    /** Whether it sees an attribute's bounds, and all that the attribute is derived from. */
    public boolean seesInputsOf(AttributeInfo attribute) {
        return seesAll(attribute.inputs)
                && (attribute.min == null || sees(attribute.min))
                && (attribute.max == null || sees(attribute.max));
    }

    /**
     * Whether it sees every value that an effect's live modifiers of one attribute read. Only for rules with shared
     * actors.
     */
    public boolean seesLiveReads(EffectInfo effect, AttributeInfo attribute) {
        for (int i = 0; i < effect.modifiers.length; i++) {
            if (effect.modifiers[i].attribute() == attribute && !seesAll(effect.liveReads[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean seesAll(ValueInfo<?>[] values) {
        for (ValueInfo<?> value : values) {
            if (!sees(value)) {
                return false;
            }
        }
        return true;
    }

    public boolean sees(TagInfo tag) {
        return seesTeamSecrets() || !tag.teamOnly;
    }

    public boolean seesCue(Compiled<Cue> cue) {
        return seesTeamSecrets() || !cue.teamOnly;
    }

    /** Whether it sees team-only values and concealed actors. */
    public boolean seesTeamSecrets() {
        return this != OBSERVER && this != PREDICTOR;
    }

    /** Whether snapshots carry the value to it. A client that predicts an actor gets the actor's input separately. */
    public boolean receives(ValueInfo<?> value) {
        return sees(value)
                && !(isPredictingClient() && value instanceof VariableInfo variable && variable.scope == Scope.INPUT);
    }

    /**
     * The word that this audience is sent for the value: zero if it is hidden, and for observers a count of precision
     * steps.
     */
    public long sent(ValueInfo<?> value, long word) {
        return !receives(value) ? 0 : seesSimulationState() ? word : value.toSteps(word);
    }

    /** The value that an observer reads, given the word that it was sent. */
    public static long shownToObserver(ValueInfo<?> value, long sent) {
        return ALLY.sees(value) ? value.fromSteps(sent) : 0;
    }

    /**
     * Whether it sees grants, charges, keys, identities, the random stream, and everything else that stepping the actor
     * needs.
     */
    public boolean seesSimulationState() {
        return this != OBSERVER && this != ALLY;
    }

    private boolean isPredictingClient() {
        return seesSimulationState() && this != SERVER;
    }

    public boolean sees(EffectInfo effect, ArchetypeInfo on) {
        if (effect.teamOnly) {
            return seesTeamSecrets();
        }
        return seesSimulationState()
                || on.definition.replication() == Replication.FULL
                || effect.traits.isVisibleToAll();
    }

    /**
     * A client is not sent the amounts of an effect whose executions it does not predict.
     *
     * @param foreign whether another actor is the effect's source, or the client cannot compute the effect for another
     *     reason
     */
    public boolean receivesAmount(EffectInfo effect, ModifierInfo modifier, boolean foreign) {
        return this == SERVER
                || (isPredictingClient()
                        && sees(modifier.attribute())
                        && !(effect.executes && (foreign || effect.executesOnServer)));
    }

    /** Whether it is sent one of an effect's inputs, which is a capture or a variable from the spec. */
    public boolean receives(EffectInfo.Input input, boolean foreign) {
        return receives(input.subject()) && wants(input, foreign);
    }

    private boolean wants(EffectInfo.Input input, boolean foreign) {
        return switch (this) {
            case OBSERVER, ALLY -> input.subject() instanceof VariableInfo;
            case OWNER, PREDICTOR, ALLIED_PREDICTOR -> !foreign || input.neededByTarget();
            case SERVER -> true;
        };
    }

    /** The word that it is sent for one of an effect's inputs. */
    public long sent(EffectInfo.Input input, boolean foreign, long word) {
        boolean wanted = wants(input, foreign);
        long sent = wanted ? sent(input.subject(), word) : 0;
        return wanted && !seesSimulationState() ? shownToObserver(input.subject(), sent) : sent;
    }

    /**
     * Like {@link #sent}, for an effect that waits to land. The victim gets the inputs that it needs to predict the
     * landing. Of an instant effect, it otherwise gets only the public variables.
     */
    public long sentWhileWaiting(EffectInfo effect, int place, long word) {
        EffectInfo.Input input = effect.inputs[place];
        if (seesSimulationState() && effect.landing.sends(place)) {
            return word;
        }
        return (effect.instant || effect.hidesAmountsWhileWaiting) && this != SERVER && !OBSERVER.sees(input.subject())
                ? 0
                : sent(input, true, word);
    }

    /**
     * Whether an input of another actor's spec may be sent to the victim. For an effect's variables, "owner-only" means
     * the target's owner.
     */
    static boolean victimMayLearn(ValueInfo<?> value) {
        return OBSERVER.sees(value) || PREDICTOR.sees(value);
    }
}
