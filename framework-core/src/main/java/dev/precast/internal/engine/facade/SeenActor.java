package dev.precast.internal.engine.facade;

import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.attribute.Attribute;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.layout.TagInfo;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.KindWord;
import dev.precast.internal.view.WordValues;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/**
 * One other actor as a step sees it. A member of the group is read from its current state, and any other actor from its
 * seen values.
 */
final class SeenActor extends WordValues implements Seen {
    private final Senses senses;
    private final long[] words;
    private @Nullable ActorState member;
    private ActorId id = ActorId.NONE;
    private long idValue;
    private boolean fetched;

    SeenActor(Layout layout, Senses senses) {
        super(layout);
        this.senses = senses;
        words = new long[layout.sight.size];
    }

    SeenActor show(long newId, @Nullable ActorState newMember) {
        idValue = newId;
        member = newMember;
        fetched = false;
        return this;
    }

    /** Returns whether the actor is in sight. */
    boolean fetch() {
        fetched = senses.others().find(idValue, words);
        return fetched;
    }

    // Fetched lazily, because most actors that a search finds are never read.
    private long[] words() {
        if (!fetched) {
            fetch();
        }
        return words;
    }

    long idValue() {
        return idValue;
    }

    /** A respawn counts as a teleport, so this count identifies the life that was seen. */
    @Override
    public long teleports() {
        return member != null ? member.teleports() : words()[SightLayout.TELEPORTS];
    }

    private long word(ValueInfo<?> value) {
        senses.require(senses.clearance().allows(value), value);
        return member != null ? member.word(value.word) : layout.sight.read(words(), value);
    }

    @Override
    protected long read(VariableInfo variable) {
        return word(variable);
    }

    @Override
    public float get(Attribute attribute) {
        return AttributeInfo.current(word(layout.attributes.get(attribute)));
    }

    @Override
    public boolean has(Tag tag) {
        TagInfo info = layout.tags.get(tag);
        senses.require(senses.clearance().allows(info), info);
        return member != null ? member.hasFlag(info.index) : layout.sight.has(words(), info);
    }

    @Override
    public ActorId id() {
        if (id.value() != idValue) {
            id = member != null ? member.actorId() : new ActorId(idValue);
        }
        return id;
    }

    @Override
    public Archetype archetype() {
        return (member != null
                        ? member.archetype()
                        : layout.archetypes.at(KindWord.archetype(words()[SightLayout.KIND])))
                .definition;
    }

    @Override
    public int team() {
        return member != null ? member.team() : KindWord.team(words()[SightLayout.KIND]);
    }

    /** An NPC's sight holds every actor, and a player's may hold one from before a change of team. */
    boolean isConcealedFrom(ActorState looking) {
        return layout.concealingTags.length > 0
                && member == null
                && KindWord.isMarked(words()[SightLayout.KIND])
                && !KindWord.areAllies(team(), looking.team());
    }

    @Override
    public ActorId spawner() {
        return idOf(member != null ? member.spawner() : words()[SightLayout.SPAWNER]);
    }

    @Override
    public boolean isOwn() {
        return member != null;
    }

    @Override
    public String toString() {
        return id() + " as seen";
    }
}
