package dev.precast.ability;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.Printable;
import dev.precast.internal.text.SharedLimits;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
import dev.precast.variable.internal.Variables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects an ability's settings. Calls that take several values add to what earlier calls gave. The bundled shapes are
 * made from these calls and nothing else.
 */
public final class AbilityBuilder {
    final String name;
    final Tag cooldownTag;
    final List<Cost> costs = new ArrayList<>();
    final List<Cost> upkeep = new ArrayList<>();
    final List<Cooldown> cooldowns = new ArrayList<>();

    @Nullable
    Charges charges;

    @Nullable
    Duration tolerance;

    CommitPoint commitPoint = CommitPoint.START;
    StartPolicy policy = StartPolicy.PREDICTED;

    @Nullable
    Magnitude duration = Magnitude.of(0);

    boolean waitsAtEnd;

    @Nullable
    Magnitude pulseInterval;

    boolean pulsesAtStart;
    int pulseLimit;
    boolean interruptible;
    boolean startsOnGrant;
    boolean offGlobalCooldown;
    boolean realTimeCooldowns;
    boolean cooldownsRunOffline;
    boolean restartsWhileHeld;
    final List<Phase> phases = new ArrayList<>();
    final SortedMap<String, Duration> times = new TreeMap<>();
    final SortedMap<String, Magnitude> numbers = new TreeMap<>();

    @Nullable
    Ability opening;

    @Nullable
    Sight sight;

    final List<Tag> tags = new ArrayList<>();
    final List<Tag> ownedTags = new ArrayList<>();
    final List<Tag> requiredTags = new ArrayList<>();
    final List<Tag> blockingTags = new ArrayList<>();
    final List<Tag> interruptingTags = new ArrayList<>();
    final List<Tag> grantingTags = new ArrayList<>();
    final List<Tag> blocks = new ArrayList<>();
    final List<Tag> cancels = new ArrayList<>();
    final List<GameEvent> triggers = new ArrayList<>();
    final List<Cue> lastingCues = new ArrayList<>();
    final List<Definition> uses = new ArrayList<>();
    final Map<Signal, List<Consumer<Step>>> handlers = new EnumMap<>(Signal.class);

    AbilityBuilder(String name) {
        this.name = Grantable.ref(name).name();
        cooldownTag = Tag.of("Cooldown." + name);
    }

    /** Takes this much from an attribute at the commit. */
    public AbilityBuilder cost(Attribute attribute, float amount) {
        return cost(attribute, Magnitude.of(amount));
    }

    /**
     * Takes an amount that is worked out at the commit. If it reads a variable that is not set yet, it is not checked
     * at the start.
     */
    public AbilityBuilder cost(Attribute attribute, Magnitude amount) {
        costs.add(new Cost(attribute, amount));
        return this;
    }

    /** Takes this many from an {@code int} or {@code long} variable at the commit, such as gold or a potion. */
    public AbilityBuilder cost(Variable purse, int amount) {
        return cost(purse, Magnitude.of((float) amount));
    }

    /** Takes an amount from an {@code int} or {@code long} variable. It is worked out at the commit, and rounded up. */
    public AbilityBuilder cost(Variable purse, Magnitude amount) {
        costs.add(new Cost(purse, amount));
        return this;
    }

    /** The ability's own cooldown, which starts at the commit. */
    public AbilityBuilder cooldown(Duration time) {
        return cooldown(Magnitude.of(time));
    }

    /** The ability's own cooldown, worked out at the commit. */
    public AbilityBuilder cooldown(Magnitude seconds) {
        return cooldown(cooldownTag, seconds);
    }

    /** A further cooldown, shared with every ability that names the same tag. See also {@link GlobalCooldown}. */
    public AbilityBuilder cooldown(Tag shared, Duration time) {
        return cooldown(shared, Magnitude.of(time));
    }

    /** A shared cooldown that is worked out at the commit. */
    public AbilityBuilder cooldown(Tag shared, Magnitude seconds) {
        cooldowns.add(new Cooldown(shared, seconds));
        return this;
    }

    /**
     * How far a late press may date its cooldown or refill back, so that an honest client keeps its fire rate. By
     * default 100 ms or half the cooldown, whichever is less. It must be shorter than the cooldown.
     */
    public AbilityBuilder cooldownTolerance(Duration time) {
        tolerance = time;
        return this;
    }

    /** Runs its cooldowns and refills on real ticks, whatever the actor's time scale. */
    public AbilityBuilder realTimeCooldowns() {
        realTimeCooldowns = true;
        return this;
    }

    /** Lets its cooldowns and refills run down while its actor is saved and offline, as suits a daily ability. */
    public AbilityBuilder cooldownsRunOffline() {
        cooldownsRunOffline = true;
        return this;
    }

    /** Exempts it from the {@link GlobalCooldown}: it neither waits for that nor starts it. */
    public AbilityBuilder offGlobalCooldown() {
        offGlobalCooldown = true;
        return this;
    }

    /**
     * From a press until its release, the controller presses again whenever the ability could start: after a stun, a
     * reload or its cooldown. That holds for a press that was refused too.
     */
    public AbilityBuilder restartsWhileHeld() {
        restartsWhileHeld = true;
        return this;
    }

    /** Limits the ability to uses that refill. */
    public AbilityBuilder charges(Charges uses) {
        charges = uses;
        return this;
    }

    /** When it commits; at the start by default. */
    public AbilityBuilder commitAt(CommitPoint point) {
        commitPoint = point;
        return this;
    }

    /** Who may start it; by default the client, with prediction. */
    public AbilityBuilder policy(StartPolicy who) {
        policy = who;
        return this;
    }

    /** Labels the ability itself, for other abilities to block or cancel it by. */
    public AbilityBuilder tags(Tag... labels) {
        return append(tags, labels);
    }

    /** Gives the actor these tags while the ability is active. */
    public AbilityBuilder owns(Tag... owned) {
        return append(ownedTags, owned);
    }

    /** Refuses a start unless the actor has all of these. */
    public AbilityBuilder requires(Tag... required) {
        return append(requiredTags, required);
    }

    /** Refuses a start while the actor has any of these. */
    public AbilityBuilder blockedBy(Tag... blocking) {
        return append(blockingTags, blocking);
    }

    /** Interrupts the ability when the actor gets any of these, which is then the reason. They block a start too. */
    public AbilityBuilder interruptedBy(Tag... interrupting) {
        return append(interruptingTags, interrupting);
    }

    /** While active, refuses other abilities that have any of these labels. */
    public AbilityBuilder blocks(Tag... labels) {
        return append(blocks, labels);
    }

    /** At its start, interrupts other abilities that have any of these labels. Tags that they own do not block it. */
    public AbilityBuilder cancels(Tag... labels) {
        return append(cancels, labels);
    }

    /** Grants the ability, at level 1, to any actor while it has one of these tags.  For other levels, see {@code EffectBuilder.grantsAbility}. */
    public AbilityBuilder grantedBy(Tag... granting) {
        return append(grantingTags, granting);
    }

    /** Makes a passive: it tries to start when it is granted. Add {@link #lastsUntilEnded()} to keep it running. */
    public AbilityBuilder startsOnGrant() {
        startsOnGrant = true;
        return this;
    }

    /** Tries to start it when one of these events is raised on an actor that has it. */
    public AbilityBuilder triggeredBy(GameEvent... events) {
        return append(triggers, events);
    }

    /** Lets the player interrupt it, through {@link Controller#interrupt}. That never refunds a commit. */
    public AbilityBuilder interruptibleByPlayer() {
        interruptible = true;
        return this;
    }

    /** A cue that is on while the ability is active. Unlike a start cosmetic, a late joiner gets it too. */
    public AbilityBuilder lastingCue(Cue cue) {
        lastingCues.add(cue);
        return this;
    }

    /** Declares the variables, effects, cues, tags and archetypes that the hooks use, and adds them to the rules. */
    public AbilityBuilder uses(Definition... definitions) {
        for (Definition used : definitions) {
            uses.add(requireNonNull(used));
            Variables.open(used).filter(part -> !part.equals(used)).forEach(uses::add);
        }
        return this;
    }

    /** Lets its step hooks look at other actors, and read these public variables, public attributes and tags of theirs. A system stands for all that it sees. */
    public AbilityBuilder sees(Definition... values) {
        List<Definition> all = new ArrayList<>(sight == null ? List.of() : sight.values());
        append(all, values);
        sight = Sight.of(all.toArray(new Definition[0]));
        return this;
    }

    /** Keeps it active for this long, and then completes it. */
    public AbilityBuilder lasts(Duration time) {
        return lasts(Magnitude.of(time));
    }

    /** Keeps it active for a time that is worked out at the start. */
    public AbilityBuilder lasts(Magnitude seconds) {
        duration = seconds;
        return this;
    }

    /** Keeps it active until a hook, a tag or the server ends it. */
    public AbilityBuilder lastsUntilEnded() {
        duration = null;
        return this;
    }

    /** Keeps it active through up to 32 phases, in this order, and then completes it. They take the place of {@code lasts}. */
    public AbilityBuilder phases(Phase... inOrder) {
        for (Phase phase : inOrder) {
            time(phase.name(), phase.length).phases.add(phase);
        }
        return this;
    }

    /** Names a time that hooks read with {@link Step#ticks(String)}, and that a definition file can tune. */
    public AbilityBuilder time(String timeName, Duration value) {
        if (times.putIfAbsent(timeName, BuiltAbility.checkedTime(name, timeName, value)) != null) {
            throw new IllegalArgumentException(
                    "ability '" + name + "' has two times or phases named '" + timeName + "'. Rename one.");
        }
        return this;
    }

    /** Names a number of the game's own, such as a range. Hooks read it with {@code number(name)}, and a file can tune it. */
    public AbilityBuilder number(String numberName, Magnitude value) {
        if (!Letters.isName(numberName, BuiltAbility.MAX_TIME_NAME_LENGTH)
                || numbers.containsKey(numberName)
                || numbers.size() == SharedLimits.NUMBERS) {
            throw new IllegalArgumentException("ability '" + name + "' cannot have the number "
                    + Printable.quoted(numberName) + ". It takes up to " + SharedLimits.NUMBERS
                    + " numbers, with different names of up to 160 letters, digits, '_', '-' and '.'.");
        }
        numbers.put(numberName, value);
        return this;
    }

    /** When its time is up it stays active, at full progress, instead of completing. */
    public AbilityBuilder waitsAtEnd() {
        waitsAtEnd = true;
        return this;
    }

    /**
     * Pulses while active. The interval is worked out at each pulse and keeps its fraction of a tick, down to a
     * sixteenth. A pulse that lands on the end still happens.
     */
    public AbilityBuilder pulseEvery(Magnitude seconds) {
        pulseInterval = seconds;
        return this;
    }

    /** Pulses at the start too. A restart then waits for the interval, so tapping is no faster than holding. */
    public AbilityBuilder pulseAtStart() {
        pulsesAtStart = true;
        return this;
    }

    /** Completes after this many pulses; zero for no limit. */
    public AbilityBuilder pulseLimit(int count) {
        pulseLimit = count;
        return this;
    }

    /** Takes this much before each pulse. If it cannot be paid, the ability is interrupted instead. */
    public AbilityBuilder upkeep(Attribute attribute, Magnitude amount) {
        upkeep.add(new Cost(attribute, amount));
        return this;
    }

    /** Takes an amount from an {@code int} or {@code long} variable before each pulse, such as ammunition. */
    public AbilityBuilder upkeep(Variable purse, Magnitude amount) {
        upkeep.add(new Cost(purse, amount));
        return this;
    }

    /**
     * Chains to another ability at the start, as {@link Step#chain} does. If the other ability would be refused, so is
     * this one.
     */
    public AbilityBuilder opensWith(Ability first) {
        opening = first;
        return this;
    }

    /**
     * Adds a shape's own logic, which leaves the ability's hooks free for the game. The handler is predicted like a step
     * hook, so it must be deterministic and keep its state in variables.
     */
    public AbilityBuilder on(Signal signal, Consumer<Step> handler) {
        handlers.computeIfAbsent(signal, key -> new ArrayList<>()).add(handler);
        return this;
    }

    private <T> AbilityBuilder append(List<T> list, T[] items) {
        list.addAll(List.of(items));
        return this;
    }
}
