package dev.precast.net.internal.udp;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The JDK's AES-GCM as RFC 4106 applies it: the nonce is a salt of 4 bytes and an IV of 8, the packet's header is authenticated but
 * not encrypted, and a tag of 16 bytes follows the ciphertext.
 */
final class PacketCipher {
    static final int KEY_BYTES = 16;
    static final int SALT_BYTES = 4;
    static final int TAG_BYTES = 16;

    private final SecretKeySpec key;
    private final int salt;
    private final Cipher cipher;

    /** Takes the key and then the salt from the buffer (RFC 4106, section 8.1). */
    PacketCipher(ByteBuffer material) {
        byte[] secret = new byte[KEY_BYTES];
        salt = material.get(secret).getInt();
        key = new SecretKeySpec(secret, "AES");
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
    }

    /** Encrypts in place what follows the header, and returns the packet's length. The caller must never repeat an IV. */
    int seal(long iv, byte[] packet, int headerBytes, int plainBytes) {
        try {
            begin(Cipher.ENCRYPT_MODE, iv, packet, headerBytes);
            return headerBytes + cipher.doFinal(packet, headerBytes, plainBytes, packet, headerBytes);
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
    }

    /** Returns the length of the plaintext, or -1 if the packet is not authentic. */
    int open(long iv, byte[] packet, int headerBytes, int length, byte[] plain) {
        try {
            begin(Cipher.DECRYPT_MODE, iv, packet, headerBytes);
            return cipher.doFinal(packet, headerBytes, length - headerBytes, plain, 0);
        } catch (BadPaddingException wrongTag) {
            return -1;
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
    }

    private void begin(int mode, long iv, byte[] packet, int headerBytes) throws GeneralSecurityException {
        byte[] nonce = ByteBuffer.allocate(SALT_BYTES + Long.BYTES)
                .putInt(salt)
                .putLong(iv)
                .array();
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(packet, 0, headerBytes);
    }

    private static IllegalStateException unusable(GeneralSecurityException cause) {
        return new IllegalStateException("this Java runtime's AES-GCM failed: " + cause.getMessage(), cause);
    }
}
