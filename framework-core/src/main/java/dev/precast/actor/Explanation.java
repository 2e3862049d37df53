package dev.precast.actor;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Operation;
import dev.precast.id.ActorId;
import dev.precast.internal.text.Rounded;
import java.util.List;

/**
 * Why an attribute has its value, from {@link ActorView#explain}. Immutable. {@link #toString} gives one line for each part.
 *
 * @param attribute what it is about
 * @param base the value without lasting modifiers
 * @param unboundedBase a derived base before the bounds cut it; otherwise the same as {@code base}
 * @param terms the lasting modifiers of the attribute that this machine knows of, oldest first
 * @param unbounded the result of the terms before the bounds cut it. It is the same as {@code value} if no bound applied, or if
 *     the explanation is not complete.
 * @param value the current value, as {@link ReadableActor#get(Attribute)} gives it
 * @param isComplete whether the base, the applied terms and the bounds come to the value. It is false where amounts or effects are
 *     missing: on an actor that a client does not predict, and in a playback.
 */
public record Explanation(
        Attribute attribute,
        float base,
        double unboundedBase,
        List<Term> terms,
        double unbounded,
        float value,
        boolean isComplete) {

    /** What became of a modifier. */
    public enum Status {
        /** It counts. */
        APPLIED,
        /** Its effect's ongoing requirement is not met. */
        INHIBITED,
        /** A stronger modifier of its group counts instead, or an override with a higher priority or a later start. */
        OUTRANKED,
        /** It would count, but an override replaces the result. */
        OVERRIDDEN,
        /** This machine lacks the amounts that would decide. */
        UNKNOWN
    }

    /**
     * One modifier of one instance of an effect.
     *
     * @param effect what it belongs to
     * @param source who applied the effect
     * @param stacks the instance's stacks
     * @param operation how it acts
     * @param amount what all the stacks come to; NaN if this machine is not sent that
     * @param status whether it counts
     */
    public record Term(Effect effect, ActorId source, int stacks, Operation operation, double amount, Status status) {
        @Override
        public String toString() {
            String number = Double.isNaN(amount) ? "?" : Rounded.of(amount);
            String signed = amount < 0 ? number : "+" + number;
            String change = switch (operation) {
                case ADD -> signed;
                case PERCENT -> signed + "%";
                case MULTIPLY -> "x" + number;
                case FINAL_ADD -> signed + " at the end";
                case OVERRIDE -> "set to " + number;
            };
            String fate = switch (status) {
                case APPLIED, UNKNOWN -> "";
                case INHIBITED -> ": inhibited";
                case OUTRANKED -> ": outranked";
                case OVERRIDDEN -> ": overridden";
            };
            return change + " from " + effect + (stacks > 1 ? " (" + stacks + " stacks)" : "")
                    + (source.isNone() ? "" : ", by " + source) + fate;
        }
    }

    /** Made by Precast; public so that a game can test its HUD. */
    public Explanation {
        terms = List.copyOf(terms);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(attribute.name() + " is " + Rounded.of(value));
        text.append("\n  base ").append(Rounded.of(base));
        for (int i = 0; i < attribute.inputs().size(); i++) {
            text.append(i == 0 ? ", derived from " : ", ")
                    .append(attribute.inputs().get(i).name());
        }
        text.append(unboundedBase == base ? "" : ": " + describeBound(unboundedBase, base));
        terms.forEach(term -> text.append("\n  ").append(term));
        text.append(unbounded == value ? "" : "\n  " + describeBound(unbounded, value));
        return text.append(isComplete ? "" : "\n  This machine may not know every modifier.")
                .toString();
    }

    private String describeBound(double before, float after) {
        Attribute bound = after < before ? attribute.maxAttribute() : attribute.minAttribute();
        return Rounded.of(before)
                + (after < before ? " cut to the maximum of " : " raised to the minimum of ")
                + Rounded.of(after)
                + (bound == null ? "" : ", " + bound);
    }
}
