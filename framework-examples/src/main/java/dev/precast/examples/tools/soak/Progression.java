package dev.precast.examples.tools.soak;

import dev.precast.ability.Actor;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.rules.Rules;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Variable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A kit's definitions for persistent characters: a currency, a value that survives respawns, renamed definitions, and
 * server-only ones.
 */
final class Progression {
    /** Some abilities cost a few, and some give a few. */
    static final IntVariable TOKENS =
            Variable.ofInt("tokens").initial(20).range(0, 40).build();

    /** The abilities that effects may grant. Every kit has both. */
    static final List<String> GRANTED = List.of("ability-0", "passive");

    private static final Attribute RENOWN =
            Attribute.named("renown").tags(Vocabulary.LABELS.get(0)).build();

    /**
     * These server-only names sort first, so they would shift every index if the library numbered them with the rest.
     */
    private static final Attribute LOOT =
            Attribute.named("a-loot").visibility(Visibility.SERVER).build();

    private static final Effect BOUNTY = bounty();

    private Progression() {}

    /** It has more modifiers than any other effect, so the server's rows are wider than its clients'. */
    private static Effect bounty() {
        EffectBuilder bounty = Effect.instant("a-bounty").add(RENOWN, 1);
        IntStream.range(0, 12).forEach(amount -> bounty.add(LOOT, amount));
        return bounty.build();
    }

    static void addTo(Rules.Builder rules) {
        rules.add(TOKENS, RENOWN)
                .formerly(Effect.ref("effect-0"), "old-effect")
                .formerly(Grantable.ref("ability-0"), "old-ability")
                .formerly(TOKENS, "old-tokens");
    }

    static Rules withServerOnlyParts(Rules.Builder rules) {
        return rules.serverOnly(BOUNTY, new LootCount()).build();
    }

    /** The save as rules from before the renaming would have written it. */
    static String withFormerNames(String save) {
        return save.replaceAll(",\"checksum\":\"[^\"]*\"", "")
                .replace("effect-0\"", "old-effect\"")
                .replace("ability-0\"", "old-ability\"")
                .replace("\"tokens\"", "\"old-tokens\"");
    }

    static void reward(Actor hero, Actor source, Kit kit, Dice dice) {
        hero.set(TOKENS, dice.between(0, 40));
        if (kit.rules.isServerOnly(BOUNTY)) {
            source.spec(BOUNTY).applyTo(hero.id());
        } else {
            hero.setBase(RENOWN, dice.between(1, 9));
        }
    }

    private static final class LootCount extends ExecutionHook {
        LootCount() {
            super("loot-count", Vocabulary.HEALTH, Vocabulary.STAMINA);
        }

        @Override
        public void after(Execution execution) {
            execution.target().setBase(LOOT, execution.target().base(LOOT) + 1);
        }
    }
}
