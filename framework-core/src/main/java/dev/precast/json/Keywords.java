package dev.precast.json;

import dev.precast.internal.text.Letters;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The format's own words, which match in any case and with or without separators. Names are matched exactly. */
final class Keywords {

    private Keywords() {}

    static boolean same(String one, String other) {
        return folded(one).equals(folded(other));
    }

    static String folded(String word) {
        return word.replace("_", "").replace(" ", "").replace("-", "").toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> same(word, constant.name()))
                .findFirst();
    }

    /** The usual spelling: {@code FINAL_ADD} is {@code finalAdd}. */
    static String of(Enum<?> constant) {
        StringBuilder word = new StringBuilder(constant.name().toLowerCase(Locale.ROOT));
        for (int gap; (gap = word.indexOf("_")) >= 0; ) {
            word.deleteCharAt(gap).setCharAt(gap, Letters.capital(word.charAt(gap)));
        }
        return word.toString();
    }

    static List<String> of(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Keywords::of).toList();
    }
}
