package dev.precast.json;

import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Reads conditions on tags: a tag, a list, or an object with {@code all}, {@code any} and {@code none}. */
final class QueryReader {
    private final Catalog catalog;

    QueryReader(Catalog catalog) {
        this.catalog = catalog;
    }

    /** A condition in which a plain list asks for all of its items. */
    TagQuery all(Node node) {
        return node.isObject() ? object(node) : list(node, TagQuery::all, TagQuery::and);
    }

    /** A condition in which a plain list asks for any of its items. */
    TagQuery any(Node node) {
        return node.isObject() ? object(node) : list(node, TagQuery::any, TagQuery::or);
    }

    private TagQuery object(Node node) {
        Fields fields = new Fields(node, Keys.QUERY);
        if (Keys.QUERY.all().stream().allMatch(fields::lacks)) {
            node.problem("a tag query needs at least one of all, any, none.");
        }
        List<TagQuery> parts = new ArrayList<>();
        fields.get("all").map(this::all).ifPresent(parts::add);
        fields.get("any").map(this::any).ifPresent(parts::add);
        fields.get("none").map(tags -> TagQuery.none(tags(tags.uniqueItems()))).ifPresent(parts::add);
        return parts.isEmpty() ? TagQuery.ALWAYS : joined(parts, TagQuery::and);
    }

    private TagQuery list(Node node, Function<Tag[], TagQuery> ofTags, BinaryOperator<TagQuery> join) {
        List<Node> names = new ArrayList<>();
        List<TagQuery> parts = new ArrayList<>();
        for (Node item : node.uniqueItems()) {
            if (item.isObject()) {
                parts.add(object(item));
            } else {
                names.add(item);
            }
        }
        if (!names.isEmpty() || parts.isEmpty()) {
            parts.add(0, ofTags.apply(tags(names)));
        }
        return joined(parts, join);
    }

    private Tag[] tags(List<Node> names) {
        return catalog.tags.useAll(names).toArray(Tag[]::new);
    }

    // By halves, because matching recurses and a long list would otherwise become a deep query.
    private static TagQuery joined(List<TagQuery> parts, BinaryOperator<TagQuery> join) {
        int half = (parts.size() + 1) / 2;
        return parts.size() == 1
                ? parts.get(0)
                : join.apply(joined(parts.subList(0, half), join), joined(parts.subList(half, parts.size()), join));
    }
}
