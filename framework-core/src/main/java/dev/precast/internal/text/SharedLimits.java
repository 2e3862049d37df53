package dev.precast.internal.text;

/** The limits that both the reader of files and the builder of rules enforce, and that no public constant holds. */
public final class SharedLimits {
    /** The highest level of an ability or an effect. */
    public static final int LEVEL = 1000;

    /** The most former names of one definition. */
    public static final int FORMER_NAMES = 64;

    public static final int PROBLEMS = 1000;

    /** Every tag of the rules, with parents and the library's own. An effect's row must have room for each index. */
    public static final int TAGS_IN_ALL = 4095;

    /** The end of the error message for the first tag past {@link #TAGS_IN_ALL}. */
    public static final String TOO_MANY_TAGS = "is one too many: rules hold at most " + TAGS_IN_ALL
            + " tags in all, counting each parent, and one for each ability and each attribute that is paid with.";

    /** The named numbers of one ability, with those of its actions. */
    public static final int NUMBERS = 64;

    /** The highest time scale. A greater one is clamped to it. */
    public static final float FASTEST = 256;

    private SharedLimits() {}
}
