package dev.precast.browser.internal;

import java.util.Set;
import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/**
 * Makes TeaVM use the classes in {@code missing} for those that its library lacks, or that are too large for a page.
 */
public final class MissingClasses extends SimpleSubstitutionPolicy {
    private static final Set<String> NAMES = Set.of(
            "dev.precast.internal.layout.SchemaLines",
            "dev.precast.internal.text.LenientJson",
            "dev.precast.json.ActionWarnings",
            "java.util.SplittableRandom",
            "java.util.StringJoiner",
            "java.util.concurrent.RejectedExecutionException",
            "org.slf4j.LoggerFactory");

    @Override
    public void contribute(SubstitutionSink sink) {
        sink.selectClasses(NAMES::contains).packagePrefix("dev.precast.browser.internal.missing");
    }
}
