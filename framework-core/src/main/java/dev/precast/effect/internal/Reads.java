package dev.precast.effect.internal;

import dev.precast.id.Definition;
import java.util.AbstractList;
import java.util.List;

/** To a game, the attributes and variables that a formula reads. {@link Read#of} gets the details back out of it. */
public final class Reads extends AbstractList<Definition> {
    final List<Read> details;
    private final List<Definition> subjects;

    public Reads(List<Read> details) {
        this.details = details;
        subjects = details.isEmpty()
                ? List.of()
                : details.stream().map(Read::subject).distinct().toList();
    }

    @Override
    public Definition get(int index) {
        return subjects.get(index);
    }

    @Override
    public int size() {
        return subjects.size();
    }
}
