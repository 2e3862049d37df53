package dev.precast.internal.canonical;

/** A {@code SettingsWriter} that also receives the code of each custom magnitude, which cannot be written as bytes. */
public interface FormulaSink {
    void accept(Object formula);
}
