package dev.precast.ability;

import dev.precast.actor.Grantable;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tag;
import java.util.List;

/**
 * Something that an actor can do. Subclass it, or one of the shapes, and override the hooks that you need; none needs a
 * call to {@code super}.
 *
 * <p>An activation has four moments: start, pulse, complete and interrupt. Every start has one final complete or
 * interrupt. Each moment has three hooks:
 *
 * <ul>
 *   <li>{@code onX(Step)} runs on the server, on the predicting client, and again in each replay. It reads and changes
 *       its own actor, and must be deterministic.
 *   <li>{@code onXAuthority(Authority)} runs on the server alone, exactly once, after all actors have stepped.
 *   <li>{@code onXCosmetic(Cosmetic)} runs once on each machine that sees the actor, at the end of the frame.
 * </ul>
 *
 * <p>One instance serves every actor, so all its fields must be final. Keep changing values in variables. An exception
 * in a hook is reported as a fault; from a step or authority hook it also interrupts the activation.
 */
public class Ability extends Grantable {
    final BuiltAbility traits;

    /** Takes the settings that {@link #named} began. Without hooks, this is an ability made of data alone. */
    public Ability(AbilityBuilder settings) {
        super(settings.name);
        traits = new BuiltAbility(settings);
    }

    /**
     * Names an ability that is defined elsewhere, usually in a file. It can be pressed, granted and chained to like the
     * ability itself. Ask {@code Rules.traits} for its numbers.
     */
    public static Ability ref(String name) {
        return new Reference(name);
    }

    /** Starts the settings of a predicted ability that commits at its start and completes in the same tick. */
    public static AbilityBuilder named(String name) {
        return new AbilityBuilder(name);
    }

    /** The tag of the ability's own cooldown: {@code Cooldown.} and its name. */
    public final Tag cooldownTag() {
        return traits.cooldownTag;
    }

    /**
     * Adds the game's own conditions, such as range or team. It advises the client at the press, and binds the server
     * at the start, at the commit and at each pulse. A replay assumes that it passes.
     */
    public void canActivate(ActivationCheck check) {}

    /** Predicted. With the default commit point, cost and cooldown are already paid. */
    public void onStart(Step step) {}

    /** Predicted, for each pulse whose upkeep was paid. */
    public void onPulse(Step step) {}

    /** Predicted. The ability's owned tags are already gone. */
    public void onComplete(Step step) {}

    /** Predicted. {@link Activation#reason()} says why. A rejected prediction is undone by replay instead. */
    public void onInterrupt(Step step) {}

    /** Server only, once. */
    public void onStartAuthority(Authority server) {}

    /** Server only, once for each pulse. */
    public void onPulseAuthority(Authority server) {}

    /** Server only, once. The place to damage others. */
    public void onCompleteAuthority(Authority server) {}

    /** Server only, once. */
    public void onInterruptAuthority(Authority server) {}

    /** Once on each machine. A client that first sees the actor in mid-activation gets no start. */
    public void onStartCosmetic(Cosmetic view) {}

    /** Once on each machine, for each pulse. */
    public void onPulseCosmetic(Cosmetic view) {}

    /** Once on each machine. If it is predicted and the server disagrees, it is cancelled and the true end follows. */
    public void onCompleteCosmetic(Cosmetic view) {}

    /** Once on each machine. Also ends a rejected prediction, with {@link Reasons#REJECTED}. */
    public void onInterruptCosmetic(Cosmetic view) {}

    /** On the predicting client: the server agrees with the predicted {@link Cosmetic#moment()}. */
    public void onConfirmedCosmetic(Cosmetic view) {}

    /** On the predicting client: the predicted {@link Cosmetic#moment()} did not happen on the server. */
    public void onCancelledCosmetic(Cosmetic view) {}

    @Override
    public final boolean isReference() {
        return this instanceof Reference;
    }

    @Override
    public final List<Definition> dependencies() {
        return traits.dependencies();
    }

    /** Override it to write a subclass's own fields. The rules write the builder's settings, as they are tuned. */
    @Override
    public void writeTo(SettingsWriter out) {}

    private static final class Reference extends Ability {
        Reference(String name) {
            super(named(name));
        }
    }
}
