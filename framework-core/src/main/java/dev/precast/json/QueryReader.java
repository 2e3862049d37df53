package dev.precast.json;

import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/** Reads conditions on tags: a tag, a list, or an object with {@code all}, {@code any} and {@code none}. */
final class QueryReader {
    /** The three ways to ask for a list of tags. */
    private enum Test {
        ALL,
        ANY,
        NONE
    }

    private record Leaf(Test test, List<Tag> tags) {
        TagQuery query() {
            Tag[] asked = tags.toArray(Tag[]::new);
            return switch (test) {
                case ALL -> TagQuery.all(asked);
                case ANY -> TagQuery.any(asked);
                case NONE -> TagQuery.none(asked);
            };
        }
    }

    private final Catalog catalog;
    private final Interner<Leaf, TagQuery> leaves = new Interner<>(Leaf::query);

    QueryReader(Catalog catalog) {
        this.catalog = catalog;
    }

    /** A condition in which a plain list asks for all of its items. */
    TagQuery all(Node node) {
        return node.isObject() ? object(node) : list(node, Test.ALL, TagQuery::and);
    }

    /** A condition in which a plain list asks for any of its items. */
    TagQuery any(Node node) {
        return node.isObject() ? object(node) : list(node, Test.ANY, TagQuery::or);
    }

    private TagQuery object(Node node) {
        Fields fields = new Fields(node, Keys.QUERY);
        if (Keys.QUERY.all().stream().allMatch(fields::lacks)) {
            node.problem("a tag query needs at least one of all, any, none.");
        }
        List<TagQuery> parts = new ArrayList<>();
        fields.get("all").map(this::all).ifPresent(parts::add);
        fields.get("any").map(this::any).ifPresent(parts::add);
        fields.get("none")
                .map(names -> leaf(Test.NONE, catalog.tags.useAll(names.uniqueItems())))
                .ifPresent(parts::add);
        return parts.isEmpty() ? TagQuery.ALWAYS : joined(parts, TagQuery::and);
    }

    private TagQuery list(Node node, Test test, BinaryOperator<TagQuery> join) {
        List<Tag> tags = new ArrayList<>();
        List<TagQuery> parts = new ArrayList<>();
        for (Node item : node.uniqueItems()) {
            if (item.isObject()) {
                parts.add(object(item));
            } else {
                catalog.tags.use(item).ifPresent(tags::add);
            }
        }
        if (!tags.isEmpty() || parts.isEmpty()) {
            parts.add(0, leaf(test, tags));
        }
        return joined(parts, join);
    }

    private TagQuery leaf(Test test, List<Tag> tags) {
        return leaves.get(new Leaf(test, tags));
    }

    // Joins by halves, because matching recurses and a long list would otherwise become a deep query.
    private static TagQuery joined(List<TagQuery> parts, BinaryOperator<TagQuery> join) {
        int half = (parts.size() + 1) / 2;
        return parts.size() == 1
                ? parts.get(0)
                : join.apply(joined(parts.subList(0, half), join), joined(parts.subList(half, parts.size()), join));
    }
}
