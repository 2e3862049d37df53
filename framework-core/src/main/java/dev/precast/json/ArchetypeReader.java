package dev.precast.json;

import dev.precast.actor.AbilityView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.Replication;
import dev.precast.attribute.Attribute;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads one entry under {@code archetypes}. */
final class ArchetypeReader {
    private final Catalog catalog;

    ArchetypeReader(Catalog catalog) {
        this.catalog = catalog;
    }

    Supplier<Definition> read(String name, Fields fields) {
        Archetype.Builder archetype = Archetype.named(name);
        for (Node.Member start : fields.mergedMembers("attributes", "attributes with their values")) {
            Optional<Attribute> attribute = catalog.attributes.use(start.key());
            start.value().number().ifPresent(base -> attribute.ifPresent(named -> archetype.attribute(named, base)));
        }
        catalog.tags.useAll(fields.uniqueItems("tags")).forEach(archetype::tags);
        catalog.effects.useAll(fields.items("effects")).forEach(archetype::effects);
        fields.get("abilities").ifPresent(abilities -> grant(abilities, archetype));
        fields.keyword("replication", Replication.class).ifPresent(archetype::replication);
        fields.get("lifespan").flatMap(Times::readNotNegative).ifPresent(archetype::lifespan);
        if (fields.flag("predictedByAll")) {
            archetype.predictedByAll();
        }
        String parent = fields.get("extends").map(Node::textOrEmpty).orElse("");
        if (Letters.isName(parent, Definition.MAX_NAME_LENGTH) && fields.isComplete()) {
            catalog.parents.put(Archetype.ref(name), Archetype.ref(parent));
        }
        catalog.readNamesAndText(fields, Archetype.ref(name));
        return archetype::build;
    }

    private void grant(Node abilities, Archetype.Builder archetype) {
        if (!abilities.isObject()) {
            catalog.abilities.useAll(abilities.uniqueItems()).forEach(archetype::abilities);
            return;
        }
        for (Node.Member grant : abilities.uniqueMembers("abilities with their levels")) {
            Optional<Grantable> ability = catalog.abilities.use(grant.key());
            grant.value()
                    .whole(1, AbilityView.MAX_LEVEL)
                    .ifPresent(level -> ability.ifPresent(named -> archetype.ability(named, level)));
        }
    }
}
