package dev.precast.internal.text;

/** Checks the characters of names. A regular expression would make the browser build a sixth larger. */
public final class Letters {
    private Letters() {}

    /** Whether it has only letters, digits, {@code _}, {@code -} and dots, and from one to so many of them. */
    public static boolean isName(String text, int most) {
        return !text.isEmpty()
                && text.codePointCount(0, text.length()) <= most
                && text.codePoints().allMatch(Letters::isOfAName);
    }

    /** Whether it has only letters, or nothing. */
    public static boolean areAll(String text) {
        return text.codePoints().allMatch(Character::isLetter);
    }

    private static boolean isOfAName(int point) {
        int type = Character.getType(point);
        return Character.isLetter(point)
                || type == Character.DECIMAL_DIGIT_NUMBER
                || type == Character.LETTER_NUMBER
                || type == Character.OTHER_NUMBER
                || "_-.".indexOf(point) >= 0;
    }

    /** For the library's own English words. {@link Character#toUpperCase} would add a Unicode table to every page. */
    public static char capital(char letter) {
        return letter >= 'a' && letter <= 'z' ? (char) (letter - 'a' + 'A') : letter;
    }
}
