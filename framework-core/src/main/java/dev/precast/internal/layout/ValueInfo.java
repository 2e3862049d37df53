package dev.precast.internal.layout;

import dev.precast.attribute.Visibility;
import dev.precast.id.Definition;
import dev.precast.variable.Variable;

/** An attribute or a variable. Only {@link Audience} can tell who may see it. */
public abstract class ValueInfo<D extends Definition> extends Compiled<D> {
    /** Its place among an actor's words, or -1 for a variable that activations or effects hold. */
    public final int word;

    final Visibility visibility;

    /** Whether the game explicitly declared it as not public, so that sharing an actor does not reveal it. */
    final boolean isHidden;

    final int seenBy;

    ValueInfo(D definition, int index, int word, Visibility visibility) {
        super(definition, index);
        this.word = word;
        this.visibility = visibility;
        isHidden = definition instanceof Variable variable ? variable.isHidden() : visibility != Visibility.PUBLIC;
        seenBy = Audience.thatSee(visibility, isHidden);
    }

    /** The word as counts of steps, if the value has a precision; otherwise the word itself. */
    public abstract long toSteps(long bits);

    public abstract long fromSteps(long steps);
}
