package dev.precast.examples.arena.match;

import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.actor.EffectView;
import dev.precast.examples.arena.play.Effects;
import dev.precast.examples.arena.play.Stats;
import dev.precast.examples.arena.play.Tags;
import dev.precast.id.Definition;
import dev.precast.prediction.Misprediction;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.tag.Tag;
import java.util.List;
import java.util.Map;

/** The texts that the player reads. */
public final class Words {
    /**
     * Shown instead of the last correction while prediction is off, so that zero corrections do not look like a
     * benefit.
     */
    public static final String NOTHING_TO_CORRECT =
            "With prediction off there is nothing to correct, but every press waits for the server.";

    /** In order of priority. A refusal carries every reason, and the player is shown only the first that matches. */
    private static final List<Map.Entry<Tag, String>> REASONS = List.of(
            Map.entry(Reasons.NO_CONNECTION, "the server is not answering"),
            Map.entry(Tags.DEAD, "you are down"),
            Map.entry(Tags.STUNNED, "you are stunned"),
            Map.entry(Reasons.OUT_OF_CHARGES, "no charges left"),
            Map.entry(Reasons.COOLDOWN, "not ready yet"),
            Map.entry(CastTimeAbility.CASTING, "you are casting"),
            Map.entry(ChannelAbility.CHANNELING, "you are healing"),
            Map.entry(Tags.DASHING, "you are dashing"),
            Map.entry(Tags.NO_TARGET, "no target"),
            Map.entry(Tags.OUT_OF_RANGE, "out of range"),
            Map.entry(Tags.BEHIND_WALL, "a wall is in the way"),
            Map.entry(Tags.IMMUNE, "the target is immune"),
            Map.entry(Tags.UNHURT, "you are not hurt"),
            Map.entry(Reasons.MOVED, "you moved"),
            Map.entry(Reasons.TOO_LATE, "the press came too late"),
            Map.entry(Reasons.NOT_ACTIVE, "it was already over"),
            Map.entry(Reasons.INPUT_LOST, "your input did not arrive"),
            Map.entry(Reasons.TOO_MANY, "too many presses"),
            Map.entry(Reasons.BUSY, "you are busy"),
            Map.entry(Reasons.shortOf(Stats.STAMINA), "not enough stamina"),
            Map.entry(Reasons.shortOf(Stats.MANA), "not enough mana"),
            Map.entry(Reasons.COST, "you cannot pay for it"));

    private Words() {}

    /** The last part of a definition's name, with a capital. */
    public static String name(Definition definition) {
        String last = definition.name().substring(definition.name().lastIndexOf('.') + 1);
        // The names are English, and Character.toUpperCase would add a Unicode table to the page.
        char first = last.charAt(0);
        return (first >= 'a' && first <= 'z' ? (char) (first - 'a' + 'A') : first) + last.substring(1);
    }

    /** An effect's name, with its stacks or what a shield has left. */
    public static String buff(EffectView effect) {
        if (effect.effect().equals(Effects.SHIELDED)) {
            return "Shield " + amount(effect.get(Effects.SHIELD_LEFT));
        }
        return name(effect.effect()) + (effect.stacks() > 1 ? " \u00d7" + effect.stacks() : "");
    }

    /** Health, damage or healing as a whole number. A positive amount never rounds to zero. */
    public static int amount(float amount) {
        return amount > 0 ? Math.max(1, Math.round(amount)) : 0;
    }

    public static String ticks(long count) {
        return count + (count == 1 ? " tick" : " ticks");
    }

    /** Why a prediction was corrected. */
    public static String cause(Misprediction.Cause cause) {
        return switch (cause) {
            case LATE_INPUT -> "Late input";
            case SERVER_ACTION -> "Server action";
            case UNPREDICTED_ACTOR -> "Unpredicted actor";
            case UNEXPLAINED -> "Unexplained";
        };
    }

    /** Formats seconds to a tenth, rounded up, so that a countdown never shows zero early. */
    public static String seconds(float seconds) {
        return Double.toString(Math.ceil(seconds * 10) / 10);
    }

    static String reason(Refusal refusal) {
        for (Map.Entry<Tag, String> reason : REASONS) {
            if (refusal.has(reason.getKey())) {
                return reason.getValue();
            }
        }
        return refusal.toString();
    }
}
