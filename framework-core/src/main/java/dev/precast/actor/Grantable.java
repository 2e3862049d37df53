package dev.precast.actor;

import dev.precast.id.Definition;

/**
 * The base class of {@code Ability}, which lets actors and archetypes name an ability without depending on it. The only other instances are references by name.
 */
public class Grantable extends Definition {
    /** For {@code Ability} alone. */
    protected Grantable(String name) {
        super("ability", name);
    }

    /** Names an ability that is added to the rules separately. */
    public static Grantable ref(String name) {
        return new Grantable(name);
    }

    @Override
    public boolean isReference() {
        return getClass() == Grantable.class;
    }
}
