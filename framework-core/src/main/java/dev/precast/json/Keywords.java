package dev.precast.json;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The format's own words, which match in any case and with or without separators. Names are matched exactly. */
final class Keywords {
    private static final Pattern SEPARATORS = Pattern.compile("[_ -]");
    private static final Pattern WORD_START = Pattern.compile("_(.)");

    private Keywords() {}

    static boolean same(String one, String other) {
        return folded(one).equals(folded(other));
    }

    static String folded(String word) {
        return SEPARATORS.matcher(word).replaceAll("").toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> same(word, constant.name()))
                .findFirst();
    }

    /** The usual spelling: {@code FINAL_ADD} is {@code finalAdd}. */
    static String of(Enum<?> constant) {
        return WORD_START
                .matcher(constant.name().toLowerCase(Locale.ROOT))
                .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    }

    static List<String> of(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Keywords::of).toList();
    }
}
