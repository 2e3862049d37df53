package dev.precast.examples.tools.scenario;

import dev.precast.ability.Authority;
import dev.precast.ability.Moment;

/** Records that an ability's authority hooks ran. The hooks must call it, because no listener can observe them. */
@FunctionalInterface
public interface Witness {
    Witness NONE = (moment, server) -> {};

    /** The hook for this moment is running. */
    void saw(Moment moment, Authority server);
}
