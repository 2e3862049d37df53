package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.*;
import static dev.precast.examples.tools.soak.Vocabulary.AIM;
import static dev.precast.examples.tools.soak.Vocabulary.ORIGIN;
import static dev.precast.examples.tools.soak.Vocabulary.PLIABLE_COOLDOWN;
import static dev.precast.examples.tools.soak.Vocabulary.PROVOKED;
import static dev.precast.examples.tools.soak.Vocabulary.SOUNDS;
import static dev.precast.examples.tools.soak.Vocabulary.STUN;
import static dev.precast.examples.tools.soak.Vocabulary.VELOCITY;
import static dev.precast.examples.tools.soak.Vocabulary.X;
import static java.time.Duration.ofMillis;

import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Authority;
import dev.precast.ability.Moment;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.EffectView;
import dev.precast.actor.Grantable;
import dev.precast.actor.TimerEdit;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.variable.Payload;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the random code that the kit's hooks run. */
final class Deeds {
    private final Dice dice;
    private final List<Effect> effects;
    private final Set<Effect> lasting;
    private final List<Effect> blows;
    private final Archetype missile;
    private final boolean cloaks;
    private int cueSites;

    /** The abilities whose timers and charges hooks may change. It grows as the kit is made. */
    final List<Grantable> pliable = new ArrayList<>();

    /** @param blows what hooks may hit others with; empty if they see nobody */
    Deeds(Dice dice, RandomEffects effects, List<Effect> blows, Archetype missile, boolean cloaks) {
        this.cloaks = cloaks;
        this.blows = blows;
        this.dice = dice;
        this.effects = effects.made;
        lasting = effects.lasting;
        this.missile = missile;
    }

    /**
     * @param provokes false for an ability that no press starts, so that triggered abilities cannot set each other off
     *     for ever
     */
    Scripted give(AbilityBuilder settings, boolean provokes) {
        Map<Moment, Consumer<Step>> steps = new EnumMap<>(Moment.class);
        Map<Moment, Consumer<Authority>> authority = new EnumMap<>(Moment.class);
        for (Moment moment : Moment.values()) {
            for (int left = dice.between(0, 2); left > 0; left--) {
                steps.merge(moment, predicted(moment, provokes), Consumer::andThen);
            }
            dice.maybe(provokes ? 0.25 : 0, () -> steps.merge(moment, meddle(), Consumer::andThen));
            dice.maybe(0.3, () -> authority.put(moment, authoritative(provokes)));
        }
        if (provokes && !blows.isEmpty() && dice.chance(0.7)) {
            settings.sees(Fights.SIGHT.values().toArray(new Definition[0]));
            steps.merge(dice.pick(List.of(Moment.values())), attack(), Consumer::andThen);
        }
        return new Scripted(settings, steps, authority, dice.chance(0.15));
    }

    private Consumer<Step> predicted(Moment moment, boolean provokes) {
        Effect effect = dice.pick(effects);
        return switch (dice.between(provokes ? -2 : 4, 10)) {
            case -2 -> step -> step.set(Vocabulary.HANDLE, step.spawn(missile, Payload.of(X, step.get(X))));
            case -1 ->
                step -> Stream.of(step.get(Vocabulary.HANDLE), step.target())
                        .filter(id -> !id.equals(step.id()))
                        .forEach(step::despawn);
            case 0 -> step -> step.raise(PROVOKED, Payload.EMPTY);
            case 1, 2 -> step -> step.applyToSelf(effect);
            case 3 -> step -> step.spawn(missile, Payload.of(X, step.get(X)).with(VELOCITY, 20 * step.get(AIM)));
            case 4 -> step -> step.removeStacks(effect, 1);
            case 5 -> step -> step.reduceCooldown(PLIABLE_COOLDOWN, ofMillis(150));
            case 6 ->
                step -> {
                    step.set(X, step.get(X) + step.random());
                    step.markTeleported();
                };
            case 7 -> gamble(cue(moment));
            default -> cue(moment);
        };
    }

    /** Swaps an effect, edits a timer, stores an effect's handle, jumps back to an earlier position, or cloaks. */
    private Consumer<Step> meddle() {
        TimerEdit edit = dice.pick(List.of(
                TimerEdit.END,
                TimerEdit.RESTART,
                TimerEdit.shorten(dice.unstretchedMillis(10, 900)),
                TimerEdit.extend(dice.unstretchedMillis(10, 100)),
                TimerEdit.leave(dice.unstretchedMillis(0, 300)),
                TimerEdit.scale((float) dice.real(0, 1))));
        Effect effect = dice.pick(effects);
        Grantable ability = pliable.isEmpty() ? Kit.TAP : dice.pick(pliable);
        int charges = dice.pick(List.of(-2, -1, 1, 2));
        return switch (dice.between(-1, 8)) {
            case -1 ->
                step -> step.atOnce(() -> {
                    step.removeEffect(effect);
                    step.applyToSelf(effect);
                });
            case 0 -> step -> step.edit(step.ability(ability).cooldown(), edit);
            case 1 -> step -> step.edit(step.ability(ability).refill(), edit);
            // At a pulse, only end the activation. One that extended itself at each pulse would never end.
            case 2 -> step -> step.edit(step.ability(ability).activation(), step.pulses() > 0 ? TimerEdit.END : edit);
            case 3 ->
                step -> {
                    if (step.ability(ability).maxCharges() > 0) {
                        step.addCharges(ability, charges);
                    }
                };
            case 4, 5 ->
                step -> {
                    if (lasting.contains(effect)) {
                        step.set(Vocabulary.EFFECT_HANDLE, step.applyWithHandle(step.spec(effect)));
                    }
                };
            case 6 ->
                step -> {
                    EffectView held = step.findEffect(step.get(Vocabulary.EFFECT_HANDLE));
                    if (held != null) {
                        step.edit(held.duration(), edit);
                    }
                };
            case 7 -> step -> step.removeEffect(step.get(Vocabulary.EFFECT_HANDLE));
            default ->
                cloaks && dice.chance(0.7)
                        ? step -> step.applyToSelf(Teams.CLOAK)
                        : step -> step.set(X, step.get(Vocabulary.TRAIL.at(step.tick() + 1)));
        };
    }

    /** Hits the target, or all who are near. */
    private Consumer<Step> attack() {
        Effect blow = dice.pick(blows);
        boolean aims = dice.chance(0.5);
        return step -> (aims ? Stream.ofNullable(step.seen(step.target())) : step.near(3).stream())
                .filter(Fights::isFairGame)
                .limit(3)
                .forEach(victim -> Fights.strike(step, victim, blow));
    }

    private static Consumer<Step> gamble(Consumer<Step> prize) {
        return step -> {
            if (step.random() < 0.5f) {
                prize.accept(step);
            }
        };
    }

    /** Each call site gets its own cue, because the library tells cues of one type apart only by their order. */
    private Consumer<Step> cue(Moment moment) {
        Cue cue = cueAt(cueSites++);
        int sign = moment == Moment.COMPLETE || moment == Moment.INTERRUPT ? -1 : 1;
        return step -> {
            long key = step.key().value();
            step.cue(cue, Payload.EMPTY.with(ORIGIN, key == 0 ? 0 : sign * (key << 16 | step.pulses())));
        };
    }

    List<Cue> cues() {
        return IntStream.range(0, cueSites).mapToObj(Deeds::cueAt).toList();
    }

    private static Cue cueAt(int site) {
        return Cue.named("cue-" + site);
    }

    private Consumer<Authority> authoritative(boolean provokes) {
        Effect effect = dice.chance(0.2) ? STUN : dice.pick(effects);
        Cue cue = dice.pick(SOUNDS);
        return switch (dice.between(provokes ? 0 : 4, 4)) {
            case 0 -> server -> server.spec(effect).applyTo(server.target());
            case 1 -> server -> server.spec(effect).applyToSelf();
            case 2 -> server -> server.actor().raise(PROVOKED, Payload.EMPTY);
            case 3 -> server -> server.spawn(missile, Payload.of(VELOCITY, 5));
            default -> server -> server.actor().cue(cue);
        };
    }
}
