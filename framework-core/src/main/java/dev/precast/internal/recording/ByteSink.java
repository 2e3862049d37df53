package dev.precast.internal.recording;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of varints and texts. {@link ByteSource} reads them back. */
final class ByteSink {
    private byte[] bytes;
    private int size;

    ByteSink() {
        this(256);
    }

    ByteSink(int capacity) {
        bytes = new byte[capacity];
    }

    /** Reads from a place on. It does not know where the written bytes end. */
    ByteSource readFrom(int place) {
        return new ByteSource(bytes, place);
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Seven bits a byte, lowest first. */
    ByteSink unsigned(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    ByteSink signed(long value) {
        return unsigned(zigzag(value));
    }

    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    ByteSink flag(boolean set) {
        return unsigned(set ? 1 : 0);
    }

    ByteSink text(String value) {
        byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
        return unsigned(encoded.length).append(encoded, encoded.length);
    }

    ByteSink append(ByteSink other) {
        return append(other.bytes, other.size);
    }

    void insert(int at, ByteSink other) {
        reserve(other.size);
        System.arraycopy(bytes, at, bytes, at + other.size, size - at);
        System.arraycopy(other.bytes, 0, bytes, at, other.size);
        size += other.size;
    }

    private ByteSink append(byte[] more, int length) {
        reserve(length);
        System.arraycopy(more, 0, bytes, size, length);
        size += length;
        return this;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * size + more);
        }
    }

    byte[] copy(int length) {
        return Arrays.copyOf(bytes, length);
    }
}
