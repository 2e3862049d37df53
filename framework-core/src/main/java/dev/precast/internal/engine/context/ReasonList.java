package dev.precast.internal.engine.context;

import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.tag.Tag;
import java.util.Arrays;

/** The reasons for one refusal, as tag indices, and whether waiting could clear them all. */
public final class ReasonList {
    private final Layout layout;
    private int[] tags = {};
    private int size;
    private boolean lasting;

    public ReasonList(Layout layout) {
        this.layout = layout;
    }

    public void clear() {
        size = 0;
        lasting = false;
    }

    public void add(Tag reason) {
        lasting |= !(reason.equals(Reasons.BUSY)
                || reason.equals(Reasons.COOLDOWN)
                || reason.equals(Reasons.COST)
                || reason.equals(Reasons.OUT_OF_CHARGES));
        addDetail(layout.tags.get(reason).index);
    }

    /** Adds a tag that gives detail about another reason, such as which pool is short. */
    public void addDetail(int tag) {
        for (int i = 0; i < size; i++) {
            if (tags[i] == tag) {
                return;
            }
        }
        if (size < Limits.REASONS_PER_REFUSAL) {
            tags = size < tags.length ? tags : Arrays.copyOf(tags, size + 4);
            tags[size++] = tag;
        }
    }

    public void addAll(ReasonList other) {
        lasting |= other.lasting;
        for (int i = 0; i < other.size; i++) {
            addDetail(other.tags[i]);
        }
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return tags[index];
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** Whether waiting could clear every reason, so that the press may be buffered. */
    public boolean canWait() {
        return size > 0 && !lasting;
    }

    public Refusal toRefusal() {
        return size == 0
                ? Refusal.NONE
                : Refusal.of(Arrays.stream(tags, 0, size)
                        .mapToObj(tag -> layout.tags.at(tag).definition)
                        .toList());
    }

    public boolean sameAs(Refusal refusal) {
        boolean same = refusal.reasons().size() == size;
        for (int i = 0; same && i < size; i++) {
            same = refusal.reasons().get(i).equals(layout.tags.at(tags[i]).definition);
        }
        return same;
    }
}
