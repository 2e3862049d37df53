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

    /** The value of {@link Events#SECRECY} or {@link Events#PLAYER}. */
    long pseudoVariable(int which, long otherwise) {
        for (int at = numbers.length - 2; at >= Events.fixedNumbers(kind) && numbers[at] < 0; at -= 2) {
            if (numbers[at] == which) {
                return numbers[at + 1];
            }
        }
        return otherwise;
    }

    long actor() {
        return numbers[Events.ACTOR];
    }
}
