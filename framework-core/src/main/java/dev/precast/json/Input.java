package dev.precast.json;

import java.io.IOException;
import java.io.InputStream;

/** One file of a set, wherever its bytes come from. */
record Input(String name, Opener opener) {
    @FunctionalInterface
    interface Opener {
        InputStream open() throws IOException;
    }
}
