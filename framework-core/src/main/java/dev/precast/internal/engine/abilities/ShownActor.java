package dev.precast.internal.engine.abilities;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.AbilityView;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.EffectView;
import dev.precast.actor.Explanation;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.view.StateView;
import dev.precast.internal.view.WordValues;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor of a {@link ShownScene}. Its variables, attributes and tags are as the player saw them. Everything else is
 * current.
 */
final class ShownActor extends WordValues implements ActorView {
    private final ShownScene scene;
    private @Nullable StateView present;

    ShownActor(Layout layout, ShownScene scene) {
        super(layout);
        this.scene = scene;
    }

    ShownActor show(StateView actor) {
        present = actor;
        return this;
    }

    private StateView present() {
        return requireNonNull(present);
    }

    @Override
    protected long read(VariableInfo variable) {
        // Throws if this machine may not read the variable.
        present().readOwn(variable);
        return scene.word(present().state(), variable);
    }

    private long wordOf(Attribute attribute) {
        AttributeInfo info = layout.attributes.get(attribute);
        present().requireReadable(info);
        return scene.word(present().state(), info);
    }

    @Override
    public float get(Attribute attribute) {
        return AttributeInfo.current(wordOf(attribute));
    }

    @Override
    public float base(Attribute attribute) {
        return AttributeInfo.base(wordOf(attribute));
    }

    @Override
    public float interpolated(FloatVariable variable) {
        return get(variable);
    }

    @Override
    public float smoothed(FloatVariable variable) {
        return get(variable);
    }

    @Override
    public boolean has(Tag tag) {
        return scene.has(present().state(), layout.tags.get(tag));
    }

    @Override
    public ActorId id() {
        return present().id();
    }

    @Override
    public Archetype archetype() {
        return present().archetype();
    }

    @Override
    public ActorId spawner() {
        return present().spawner();
    }

    @Override
    public ActorId owner() {
        return isOwn() ? present().owner() : ActorId.NONE;
    }

    @Override
    public boolean isOwn() {
        return scene.isOwn(id().value());
    }

    @Override
    public int team() {
        return present().team();
    }

    @Override
    public long teleports() {
        return present().teleports();
    }

    @Override
    public boolean exists() {
        return present().exists();
    }

    @Override
    public boolean canRead(Attribute attribute) {
        return present().canRead(attribute);
    }

    @Override
    public boolean canRead(Variable variable) {
        return present().canRead(variable);
    }

    @Override
    public boolean canRead(Grantable ability) {
        return present().canRead(ability);
    }

    @Override
    public boolean canRead(Tag tag) {
        return present().canRead(tag);
    }

    @Override
    public boolean canRead(Cue cue) {
        return present().canRead(cue);
    }

    @Override
    public boolean has(Cue cue) {
        return present().has(cue);
    }

    @Override
    public AbilityView ability(Grantable ability) {
        return present().ability(ability);
    }

    @Override
    public int runningAbilityCount() {
        return present().runningAbilityCount();
    }

    @Override
    public Grantable runningAbility(int index) {
        return present().runningAbility(index);
    }

    /** The current effects cannot explain a value that has changed since it was seen. */
    @Override
    public Explanation explain(Attribute attribute) {
        Explanation now = present().explain(attribute);
        return now.base() == base(attribute) && now.value() == get(attribute)
                ? now
                : new Explanation(
                        attribute, base(attribute), base(attribute), List.of(), get(attribute), get(attribute), false);
    }

    @Override
    public Progress cooldown(Tag tag) {
        return present().cooldown(tag);
    }

    @Override
    public int stacks(Effect effect) {
        return present().stacks(effect);
    }

    @Override
    public int effectCount() {
        return present().effectCount();
    }

    @Override
    public EffectView effect(int index) {
        return present().effect(index);
    }

    @Override
    public @Nullable EffectView findEffect(long handle) {
        return present().findEffect(handle);
    }

    @Override
    public <T> @Nullable T entity(Class<T> type) {
        return present().entity(type);
    }

    @Override
    public void setEntity(@Nullable Object entity) {
        present().setEntity(entity);
    }

    @Override
    public String toString() {
        return present().toString();
    }

    /** Each look-up gives another object, and a game may compare two of them. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShownActor shown && shown.present().equals(present());
    }

    @Override
    public int hashCode() {
        return present().hashCode();
    }
}
