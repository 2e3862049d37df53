package dev.precast.json;

import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;

/** Every kind of object in the format, with the keys that it may have. The JSON Schema lists the same. */
enum Keys {
    FILE(
            "a definition file",
            "$schema version inCode tags cues attributes archetypes effects abilities globalCooldown"),
    GLOBAL_COOLDOWN("the global cooldown", "duration queueWindow"),
    IN_CODE("'inCode'", "attributes effects archetypes variables"),
    ATTRIBUTE(
            "an attribute",
            "initial min max keepRatio visibility precision derivedFrom drains fills timeScale tags formerly text"),
    ARCHETYPE(
            "an archetype",
            "attributes tags effects abilities replication lifespan predictedByAll formerly text extends without"),
    EFFECT("an effect", """
            duration period executeOnApplication resume modifiers calculations stacking tags grants requires
            activeWhile removedWhen immuneTo dispels onApplication onExpiry onEarlyRemoval onOverflow cues
            lastingCues variables visibleToAll saved deliveredWhenSeen longestWait exactPeriod realTime
            grantsAbilities runsOffline serverOnly formerly executeOnExpiry periodFollowsSource text extends without"""),
    MODIFIER("a modifier", "attribute add percent multiply finalAdd override priority group"),
    STACKING("a stacking policy", "limit per initial timer overflow resetPeriod expireOneByOne carryOver"),
    MAGNITUDE("a magnitude", "value byLevel source sourceBase target targetBase setByCaller times dividedBy plus live"),
    QUERY("a tag query", "all any none"),
    ABILITY("an ability", """
            cost cooldown sharedCooldowns castTime duration upkeep pulseInterval charges times cooldownsRunOffline formerly
            numbers text extends without shape class tags owns requires blockedBy interruptedBy blocks cancels grantedBy
            lastingCues triggeredBy commitAt policy cooldownTolerance pulseAtStart pulseLimit breaksOnMovement
            interruptibleByPlayer startsOnGrant offGlobalCooldown realTimeCooldowns restartsWhileHeld phases steps
            projectile target onStart onPulse onComplete onInterrupt"""),
    PHASE("a phase", "name duration owns cancelledBy interruptedBy onStart"),
    STEP("a combo's step", "ability opens closes"),
    TRIGGER("a trigger", "incoming landed"),
    PROJECTILE("a projectile", "radius gravity side requires"),
    TARGET("a target", "side requires range inSight"),
    ACTION("an action", """
            apply remove hit spawn cue move stacks set thenApply reach degrees ray side requires speed count spread
            toward direction"""),
    CHARGES("a set of charges", "count refill allAtOnce");

    final String owner;

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
    private final List<String> words;

    Keys(String owner, String words) {
        this.owner = owner;
        this.words = Collections.list(new StringTokenizer(words)).stream()
                .map(String.class::cast)
                .toList();
    }

    /** Advice for an unknown key that is a known mistake and not a misspelling; otherwise empty. */
    String advice(String key) {
        return this == IN_CODE && (Keywords.same(key, "tags") || Keywords.same(key, "cues"))
                ? " Tags and cues go under the file's own 'tags' and 'cues', even if code names them too."
                : "";
    }

    List<String> all() {
        return words;
    }
}
