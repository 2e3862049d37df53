package dev.precast.id;

import dev.precast.internal.text.Letters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that rules are made of: a tag, an attribute, an effect, an ability and so on.
 *
 * <p>A definition is immutable, and its identity is its kind and name. So one constant serves any number of rules,
 * worlds and threads, and a by-name reference works wherever the definition itself does. Games extend the subclasses
 * that invite it, never this class.
 */
public abstract class Definition {
    /** The longest name, in characters. */
    public static final int MAX_NAME_LENGTH = 128;

    private final String kind;
    private final String name;
    private final int hash;

    /** Checks the name: letters, digits, {@code _} and {@code -}, in parts joined by dots. */
    protected Definition(String kind, String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("The " + kind + " name that starts '" + name.substring(0, 20)
                    + "' is too long. Use at most " + MAX_NAME_LENGTH + " characters.");
        }
        if (!Letters.isName(name, MAX_NAME_LENGTH) || ("." + name + ".").contains("..")) {
            throw new IllegalArgumentException("'" + name + "' is not a valid " + kind
                    + " name. Use letters, digits, '_' and '-', in parts joined by single dots.");
        }
        this.kind = kind;
        // Interned, so that the look-up of a reference in each tick compares no characters.
        this.name = name.intern();
        this.hash = 31 * kind.hashCode() + name.hashCode();
    }

    /** The word for this sort of definition in messages, such as {@code effect}. Names are unique within a kind. */
    public final String kind() {
        return kind;
    }

    /** Case-sensitive, and what files, saves and the fingerprint know this definition by. */
    public final String name() {
        return name;
    }

    /** Whether this only names a definition that is given elsewhere, usually in a file. */
    public boolean isReference() {
        return false;
    }

    /** The definitions that this one mentions. Adding this one to rules adds them too. */
    public List<Definition> dependencies() {
        return List.of();
    }

    /**
     * Writes the settings that server and client must agree on, for the rules' fingerprint. A game's own ability, hook,
     * system or calculation overrides this to add its fields, after a call to {@code super}. A client whose fields differ is
     * then refused. No retune changes them.
     */
    public void writeTo(SettingsWriter out) {}

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Definition that
                        && hash == that.hash
                        && name.equals(that.name)
                        && kind.equals(that.kind));
    }

    @Override
    public final int hashCode() {
        return hash;
    }

    @Override
    public final String toString() {
        return kind + " '" + name + "'";
    }
}
