package dev.precast.examples.tools.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Base64;
import java.util.zip.DeflaterOutputStream;

/** Compresses ASCII text into Base64, so that no name in the data can break out of the page's HTML. */
final class Packer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** Close it before taking the {@link #text}. */
    final Writer writer = new BufferedWriter(
            new OutputStreamWriter(new DeflaterOutputStream(Base64.getEncoder().wrap(bytes)), US_ASCII));

    long chars() {
        return bytes.size();
    }

    String text() {
        return bytes.toString(US_ASCII);
    }
}
