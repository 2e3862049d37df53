package dev.precast.internal.recording;

/** One event of a frame; see {@link Events}. */
final class RecordedEvent {
    final int kind;
    final long frameTick;
    final long[] numbers;

    /** Increases with each cue or moment of the frame. In a file, it is the count of earlier ones. */
    final int order;

    private RecordedEvent(int kind, long frameTick, int order, long[] numbers) {
        this.order = order;
        this.kind = kind;
        this.frameTick = frameTick;
        this.numbers = numbers;
    }

    /** Reads the bytes that follow the event's kind. */
    static RecordedEvent read(ByteSource in, int kind, long frameTick, int order) {
        int count = in.upTo(RecordingLimits.EVENT_NUMBERS, "an event's length");
        ByteSource.require(count >= Events.fixedNumbers(kind), "an event is too short");
        long[] numbers = new long[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = in.signed();
        }
        return new RecordedEvent(kind, frameTick, order, numbers);
    }

    boolean isCueOrMoment() {
        return kind == Events.CUE || kind == Events.MOMENT;
    }

    /** See {@link Events#SECRECY}. */
    long secrecy(long otherwise) {
        int last = numbers.length - 2;
        return last >= Events.fixedNumbers(kind) && numbers[last] == Events.SECRECY ? numbers[last + 1] : otherwise;
    }

    long actor() {
        return numbers[Events.ACTOR];
    }
}
