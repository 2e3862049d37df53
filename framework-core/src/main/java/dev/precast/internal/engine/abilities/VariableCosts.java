package dev.precast.internal.engine.abilities;

import dev.precast.internal.layout.VariableInfo;
import dev.precast.variable.IntVariable;

/** The arithmetic of costs that are paid from whole-number variables. */
final class VariableCosts {
    private VariableCosts() {}

    static boolean canPay(VariableInfo purse, long balance, long price) {
        long left = balance - price;
        boolean overflows = price > 0 ? left > balance : left < balance;
        return !overflows && purse.allows(left) && (price <= 0 || left >= 0 || allowsDebt(purse));
    }

    /** A variable can go below zero only if the game gave it such a range. */
    private static boolean allowsDebt(VariableInfo purse) {
        return purse.definition.min() > (purse.definition instanceof IntVariable ? Integer.MIN_VALUE : -0x1p63);
    }
}
