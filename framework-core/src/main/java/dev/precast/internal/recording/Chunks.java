package dev.precast.internal.recording;

import dev.precast.internal.canonical.Compression;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * The container format of a recording: a signature and a version, and then chunks. Each has its kind (1 byte), its
 * stored and its inflated length, a CRC-32 of the stored bytes and one of all that (4 bytes each), and then its bytes
 * in the zlib format.
 */
final class Chunks {
    /** Version 2 adds angles, shared archetypes and the payloads of hits. Any file of version 1 reads as one of version 2. */
    static final int VERSION = 2;

    static final byte SCHEMA = 'S';
    static final byte PART = 'P';
    static final byte END = 'E';
    static final int HEADER_BYTES = 17;

    /** Like PNG's signature, it detects a transfer that has changed line ends or dropped the top bit. */
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'R', 'C', '\r', '\n', 0x1A, '\n'};

    static final int OPENING_BYTES = SIGNATURE.length + Short.BYTES;

    record Header(byte kind, int storedBytes, int bytes, int checksum) {}

    private Chunks() {}

    static byte[] opening() {
        return ByteBuffer.allocate(OPENING_BYTES)
                .put(SIGNATURE)
                .putShort((short) VERSION)
                .array();
    }

    /** @param start the file's first bytes, which may be too few */
    static void requireOpening(byte[] start) {
        int known = Math.min(start.length, SIGNATURE.length);
        if (known == 0 || !Arrays.equals(Arrays.copyOf(start, known), Arrays.copyOf(SIGNATURE, known))) {
            throw new IllegalArgumentException(known == 0 ? "The file is empty." : "This is not a Precast recording.");
        }
        int version =
                start.length < OPENING_BYTES ? VERSION : ByteBuffer.wrap(start).getChar(SIGNATURE.length);
        if (version < 1 || version > VERSION) {
            throw new IllegalArgumentException("The recording is of version " + version
                    + ", and this release reads versions 1 to " + VERSION + ".");
        }
    }

    static byte[] pack(byte kind, byte[] bytes) {
        byte[] stored = Compression.deflate(bytes, Deflater.DEFAULT_STRATEGY);
        if (bytes.length > (long) stored.length * RecordingLimits.EXPANSION) {
            stored = Compression.deflate(bytes, Deflater.HUFFMAN_ONLY);
        }
        ByteBuffer chunk = ByteBuffer.allocate(HEADER_BYTES + stored.length);
        chunk.put(kind).putInt(stored.length).putInt(bytes.length).putInt(checksum(stored, stored.length));
        return chunk.putInt(checksum(chunk.array(), chunk.position()))
                .put(stored)
                .array();
    }

    static Header header(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Header header = new Header(in.get(), in.getInt(), in.getInt(), in.getInt());
        ByteSource.require(checksum(bytes, in.position()) == in.getInt(), "a part's header fails its checksum");
        ByteSource.require(
                header.bytes >= 0
                        && header.bytes <= RecordingLimits.PART_BYTES
                        && header.storedBytes >= 0
                        && header.storedBytes <= RecordingLimits.PART_BYTES + RecordingLimits.PART_BYTES / 100,
                "a part is larger than 12 MiB");
        ByteSource.require(
                header.bytes <= (long) header.storedBytes * RecordingLimits.EXPANSION,
                "a part would inflate to more than " + RecordingLimits.EXPANSION + " times its size");
        return header;
    }

    static void requireIntact(Header header, byte[] stored) {
        ByteSource.require(checksum(stored, stored.length) == header.checksum, "a part fails its checksum");
    }

    static byte[] unpack(Header header, byte[] stored) {
        requireIntact(header, stored);
        byte[] bytes = Compression.inflate(stored, header.bytes);
        if (bytes == null || bytes.length != header.bytes) {
            throw ByteSource.damaged("a part does not inflate to its stated size");
        }
        return bytes;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
