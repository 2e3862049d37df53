package dev.precast.ability.internal;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.variable.Variable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An amount taken from an attribute's base value, or from an {@code int} or {@code long} variable. It cannot be paid if that would go
 * below the pool's minimum (zero if it has none) or, for a negative amount such as heat, above its maximum. For a variable, an amount
 * that is worked out is rounded up to a whole number.
 *
 * @param pool an {@link Attribute} or a {@link Variable}
 * @param amount what is taken
 */
public record Cost(Definition pool, Magnitude amount) {
    /** The largest constant that is taken from a variable. An amount is a {@code float}, which is exact up to here. */
    public static final int MAX_WHOLE_AMOUNT = (1 << 24) - 1;

    /** The longest name of a pool, which leaves room for the tag that names it in a refusal. */
    public static final int MAX_POOL_NAME_LENGTH = 100;

    /** Throws {@link IllegalArgumentException} for any other kind of pool. */
    public Cost {
        if (!(pool instanceof Attribute || pool instanceof Variable)
                || pool.name().length() > MAX_POOL_NAME_LENGTH) {
            throw new IllegalArgumentException(
                    "A cost cannot be paid from " + pool + ". Use an attribute or a variable, with a name of at most "
                            + MAX_POOL_NAME_LENGTH + " characters.");
        }
    }

    static Map<Definition, Magnitude> byPool(List<Cost> costs) {
        Map<Definition, Magnitude> sums = new LinkedHashMap<>();
        costs.forEach(cost -> sums.merge(cost.pool, cost.amount, Magnitude::plus));
        return Collections.unmodifiableMap(sums);
    }
}
