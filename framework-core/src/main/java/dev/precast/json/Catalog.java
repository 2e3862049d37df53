package dev.precast.json;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Reasons;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.SharedLimits;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every name that a set of files may use, by kind. */
final class Catalog {
    static final int MAX_TEXTS = 16;
    static final int MAX_ATTRIBUTE_NAME = 100;
    static final int MAX_ABILITY_NAME = Definition.MAX_NAME_LENGTH - "Cooldown.".length();

    final Map<Definition, String> origins = new HashMap<>();
    final Map<Definition, List<String>> formerNames = new LinkedHashMap<>();
    final List<Definition> serverOnly = new ArrayList<>();
    final Map<Definition, Map<String, String>> texts = new HashMap<>();
    final Map<Archetype, Archetype> parents = new HashMap<>();
    final Set<Effect> effectsInCode = new HashSet<>();

    /** The abilities that name a class. */
    final Map<Definition, Blueprint> blueprints = new HashMap<>();

    /** The variables under {@code inCode}. A cost with such a name is paid from the variable. */
    final Set<String> purses = new HashSet<>();

    final Namespace<Tag> tags = new Namespace<>("tag", "under 'tags'", Tag::of, origins);
    final Namespace<Cue> cues = new Namespace<>("cue", "under 'cues'", Cue::named, origins);
    final Namespace<Attribute> attributes = new Namespace<>(
                    "attribute", "under 'attributes' or 'inCode'", Attribute::ref, origins)
            .withLongestName(MAX_ATTRIBUTE_NAME);
    final Namespace<Effect> effects = new Namespace<>("effect", "under 'effects' or 'inCode'", Effect::ref, origins);
    final Namespace<Archetype> archetypes =
            new Namespace<>("archetype", "under 'archetypes' or 'inCode'", Archetype::ref, origins);
    final Namespace<Grantable> abilities =
            new Namespace<>("ability", "under 'abilities'", Grantable::ref, origins).withLongestName(MAX_ABILITY_NAME);
    final Namespace<Calculation> calculations =
            new Namespace<>("calculation", "in code", Calculation::ref, origins).declaredByUse();
    final Namespace<FloatVariable> variables =
            new Namespace<>("variable", "in code", Variable::ref, origins).declaredByUse();

    final Namespace<GameEvent> events =
            new Namespace<GameEvent>("event", "in code", name -> GameEvent.named(name), origins).declaredByUse();
    final Namespace<Definition> classes =
            new Namespace<Definition>("class", "in code", Blueprint.MissingClass::new, origins).declaredByUse();

    private final int libraryTags;
    private boolean tooManyTags;

    Catalog() {
        Reasons.ALL.forEach(this::allowWithParents);
        allowWithParents(CastTimeAbility.CASTING);
        allowWithParents(ChannelAbility.CHANNELING);
        libraryTags = tags.size();
        for (Namespace<?> kind : declarable()) {
            kind.setKinds(declarable());
        }
    }

    /**
     * Makes a tag and its parents usable. It stops at a count that is certainly too high; building the rules checks the
     * exact limit.
     */
    void bring(Tag tag, Node cause) {
        if (!tooManyTags) {
            allowWithParents(tag);
            tooManyTags = tags.size() - libraryTags > SharedLimits.TAGS_IN_ALL;
            if (tooManyTags) {
                tags.open();
                cause.problem(tag + " " + SharedLimits.TOO_MANY_TAGS);
            }
        }
    }

    private void allowWithParents(Tag tag) {
        for (Tag part = tag; part != null; part = part.parent()) {
            tags.allow(part);
        }
    }

    /** Accepts a name as any kind, with the tags that it would have declared, so that one mistake is reported once. */
    void excuse(String name) {
        if (name.length() <= Definition.MAX_NAME_LENGTH) {
            declarable().forEach(kind -> kind.excuse(name));
            tags.excuse("Cooldown." + name);
            for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
                tags.excuse(name.substring(0, dot));
            }
        }
    }

    /** Reads an entry's {@code formerly} and {@code text}. */
    void readNamesAndText(Fields entry, Definition defined) {
        readFormerNames(entry, defined);
        List<Node.Member> given = entry.mergedMembers("text", "names with their texts");
        if (given.size() > MAX_TEXTS) {
            entry.refuse("text", "has more than " + MAX_TEXTS + " entries.");
        } else if (!given.isEmpty()) {
            Map<String, String> text = new HashMap<>();
            for (Node.Member member : given) {
                text.put(member.name(), member.value().text("a text in quotes").orElse(""));
            }
            texts.put(defined, text);
        }
    }

    private void readFormerNames(Fields entry, Definition renamed) {
        List<Node> given = entry.uniqueItems("formerly");
        if (given.size() > SharedLimits.FORMER_NAMES) {
            entry.refuse("formerly", "lists more than " + SharedLimits.FORMER_NAMES + " names. Drop the oldest.");
            return;
        }
        for (Node name : given) {
            name.text("a former name in quotes").ifPresent(text -> {
                if (Letters.isName(text, Definition.MAX_NAME_LENGTH) && !("." + text + ".").contains("..")) {
                    formerNames
                            .computeIfAbsent(renamed, key -> new ArrayList<>())
                            .add(text);
                } else {
                    name.expected("a name of letters, digits, '_' and '-', in parts joined by single dots");
                }
            });
        }
    }

    /** The kinds that files declare. */
    List<Namespace<?>> declarable() {
        return List.of(tags, cues, attributes, effects, archetypes, abilities);
    }

    static Tag cooldownTag(String ability) {
        return new Ability(Ability.named(ability)).cooldownTag();
    }
}
