package dev.precast.rules;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The game's own predicted logic, such as movement. It runs once a tick for each actor, after that actor's commands, on
 * the server, on the owning client and in each replay. So it must be deterministic, and keep its state in variables.
 * Systems run in the order in which the rules were given them.
 */
public abstract class GameSystem extends Definition {
    private final List<Definition> uses;

    final @Nullable Sight sight;

    /**
     * Names the system and declares what it uses, which adds that to the rules.
     *
     * @param uses its variables, cues, effects and events, and any archetypes that it spawns
     */
    protected GameSystem(String name, Definition... uses) {
        super("system", name);
        this.uses = List.of(uses);
        sight = null;
    }

    /** A system that looks at other actors, and reads what the sight declares of them. */
    protected GameSystem(String name, Sight sees, Definition... uses) {
        super("system", name);
        this.uses = Stream.concat(Stream.of(uses), sees.values().stream()).toList();
        sight = sees;
    }

    /** Names a system that is defined elsewhere. In a {@link Sight}, it stands for all that the system sees. */
    public static GameSystem ref(String name) {
        return new Reference(name);
    }

    /**
     * The problems that these rules have for this system, as phrases that follow its name, such as "needs a position".
     * Asked once, as the rules are built. Any problem makes them invalid.
     */
    protected List<String> problems(Rules rules) {
        return List.of();
    }

    /** Whether it runs for actors of this archetype; for all by default. Asked once. An actor with no system can sleep. */
    public boolean runsOn(Archetype archetype) {
        return true;
    }

    /** Advances one actor by one tick. An exception is reported as a fault, and the tick goes on. */
    public abstract void step(ActorStep step);

    @Override
    public final List<Definition> dependencies() {
        return uses;
    }

    @Override
    public void writeTo(SettingsWriter out) {
        out.put("uses", uses);
        if (sight != null) {
            out.put("sees", sight.values());
        }
    }

    private static final class Reference extends GameSystem {
        Reference(String name) {
            super(name);
        }

        @Override
        public boolean isReference() {
            return true;
        }

        @Override
        public void step(ActorStep step) {
            throw new IllegalStateException(this + " is only a reference.");
        }
    }
}
