package dev.precast.net.internal.replication.wire;

import dev.precast.internal.layout.Layout;

/** What the server knows that could make a client's prediction wrong, since the snapshot that the client last acknowledged. */
public final class CauseHints {
    /** The server ran a tick without the player's input for it, or got a press late. */
    public boolean inputWasLate;

    /** The server ran a tick with input that may not be the player's, such as a repeated frame that is not neutral. */
    public boolean ranOtherInput;

    public boolean serverActed;

    /** An actor that the client does not predict has hit one that it does, or the reverse. */
    public boolean unpredictedActorStruck;

    /**
     * Steps may have seen an actor that the client does not predict. It is sent only if the rules have shared actors.
     */
    public boolean worldIsLarger;

    /**
     * The ticks since the server last acted or an unpredicted actor struck. It is sent only if late input is a suspect too,
     * and is otherwise zero. A client whose packets are lost acknowledges nothing, so its hints may be old.
     */
    public long interventionAge;

    private boolean hasAge() {
        return (serverActed || unpredictedActorStruck) && (inputWasLate || ranOtherInput);
    }

    /** Whether {@link #writeRare} would write only zeros. */
    public boolean isUsual() {
        return !serverActed && !unpredictedActorStruck && !ranOtherInput;
    }

    public void writeRare(BitWriter out) {
        out.bit(serverActed);
        out.bit(unpredictedActorStruck);
        out.bit(ranOtherInput);
    }

    public void write(BitWriter out, Layout layout) {
        out.bit(inputWasLate);
        if (hasAge()) {
            out.unsigned(interventionAge);
        }
        if (layout.shares) {
            out.bit(worldIsLarger);
        }
    }

    public void readRare(BitReader in, boolean isThere) {
        serverActed = isThere && in.bit();
        unpredictedActorStruck = isThere && in.bit();
        ranOtherInput = isThere && in.bit();
    }

    public void read(BitReader in, Layout layout) {
        inputWasLate = in.bit();
        interventionAge = hasAge() ? in.unsigned() : 0;
        worldIsLarger = layout.shares && in.bit();
    }
}
