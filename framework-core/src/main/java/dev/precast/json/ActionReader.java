package dev.precast.json;

import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.internal.text.Names;
import dev.precast.json.MagnitudeReader.Measure;
import dev.precast.rules.Physics;
import dev.precast.tag.TagQuery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Fills the {@link ActionTable} of one ability. */
final class ActionReader {
    static final int MAX_ACTIONS = 64;
    static final int MAX_SET = 8;

    private static final List<String> KINDS = Keywords.of(Action.Kind.class);

    private final ActionTable table;
    private final Map<String, Magnitude> numbers;

    private final Catalog catalog;
    private final MagnitudeReader magnitudes;
    private final QueryReader queries;
    private final Fields ability;
    private final Set<String> named = new TreeSet<>();
    private final Set<String> used = new HashSet<>();
    private int count;

    ActionReader(
            Blueprint blueprint, Fields ability, Catalog catalog, MagnitudeReader magnitudes, QueryReader queries) {
        this.ability = ability;
        this.catalog = catalog;
        this.magnitudes = magnitudes;
        this.queries = queries;
        table = blueprint.table;
        numbers = blueprint.amounts;
        for (Node.Member number : ability.mergedMembers("numbers", "names with their numbers")) {
            named.add(number.name());
        }
    }

    /** Reads all but the actions of phases. */
    void readAll() {
        Node target = ability.find("target");
        if (target != null) {
            readTarget(target);
        }
        Node projectile = ability.find("projectile");
        if (projectile != null) {
            readProjectile(projectile);
        }
        for (String key : List.of("onStart", "onPulse", "onComplete", "onInterrupt")) {
            readList(ability, key, key);
        }
    }

    /** The names under {@code numbers} that the actions have used so far. */
    Set<String> usedNumbers() {
        return used;
    }

    /** @param label the prefix of the names of its numbers */
    List<Action> readList(Fields owner, String key, String label) {
        List<Action> actions = new ArrayList<>();
        for (Node node : owner.items(key)) {
            if (++count > MAX_ACTIONS) {
                owner.refuse(
                        key,
                        "brings the ability to more than " + MAX_ACTIONS + " actions. Name a 'class' for the rest.");
                break;
            }
            Fields fields = new Fields(node, Keys.ACTION);
            String kind = fields.exactlyOne(KINDS).orElse(null);
            boolean endsFlight = table.projectile != null && (key.equals("onComplete") || key.equals("onInterrupt"));
            if (kind != null) {
                Action action = read(node, fields, kind, label + "." + (actions.size() + 1));
                action.isForShooter = action.kind == Action.Kind.HIT ? table.projectile != null : endsFlight;
                actions.add(action);
            }
            fields.refuseIf(
                    endsFlight,
                    "remove",
                    "would act on the projectile as it despawns. To take an effect off the shooter, 'apply' one that"
                            + " 'dispels' it.");
            fields.refuseIf(
                    !key.equals("onStart"),
                    "move",
                    "works only in the 'onStart' of an ability or a phase, and lasts as long as that does.");
        }
        table.rows.put(label, actions);
        return actions;
    }

    private Action read(Node node, Fields fields, String key, String label) {
        Action action = new Action(Keywords.find(Action.Kind.class, key).orElseThrow(), node.place());
        Node subject = fields.get(key).orElseThrow();
        refuseUnusedKeys(action.kind, fields);
        if (action.kind == Action.Kind.MOVE) {
            amount(fields, "move", label, action.amounts);
        } else {
            Namespace<?> names = action.kind == Action.Kind.SPAWN
                    ? catalog.archetypes
                    : action.kind == Action.Kind.CUE ? catalog.cues : catalog.effects;
            Definition known = names.use(subject).orElse(null);
            action.subject = known == null ? action.subject : known;
            action.isEffectKnown = known instanceof Effect effect && !catalog.effectsInCode.contains(effect);
        }
        readAmounts(fields, label, action);
        Node reward = fields.find("thenApply");
        action.thenApply = reward == null ? null : catalog.effects.use(reward).orElse(null);
        action.side = fields.keyword("side", Physics.Side.class).orElse(Physics.Side.ENEMIES);
        action.requires = requires(fields);
        readDirection(fields, action);
        if (action.hitsTarget()
                && fields.lacks("reach")
                && fields.lacks("ray")
                && ability.lacks("target")
                && ability.lacks("projectile")
                && ability.lacks("triggeredBy")
                && ability.lacks("class")) {
            fields.refuse("hit", "needs a 'reach' or a 'ray', or the ability needs a 'target'.");
        }
        if (action.needsPhysics()) {
            catalog.origins.putIfAbsent(Physics.SIGHT, node.place());
        }
        return action;
    }

    private static List<String> allowedKeys(Action.Kind kind) {
        return switch (kind) {
            case APPLY -> List.of("stacks", "set");
            case REMOVE -> List.of();
            case HIT ->
                List.of(
                        "stacks",
                        "set",
                        "thenApply",
                        "reach",
                        "degrees",
                        "ray",
                        "side",
                        "requires",
                        "toward",
                        "direction");
            case SPAWN -> List.of("set", "speed", "count", "spread", "toward", "direction");
            case CUE -> List.of("set");
            case MOVE -> List.of("toward", "direction");
        };
    }

    private static void refuseUnusedKeys(Action.Kind kind, Fields fields) {
        List<String> allowed = allowedKeys(kind);
        for (String key : Keys.ACTION.all()) {
            if (!KINDS.contains(key) && !allowed.contains(key)) {
                fields.refuse(
                        key,
                        "does not go with '" + Keywords.of(kind) + "', which takes "
                                + (allowed.isEmpty() ? "no other key" : String.join(", ", allowed)) + ".");
            }
        }
        if (kind == Action.Kind.HIT) {
            fields.atMostOne(List.of("reach", "ray"));
            fields.refuseIf(fields.lacks("reach"), "degrees", "needs a 'reach'.");
            for (String key : List.of("side", "requires")) {
                fields.refuseIf(
                        fields.lacks("reach") && fields.lacks("ray"),
                        key,
                        "needs a 'reach' or a 'ray'. To choose among targets, put it in the ability's 'target'.");
            }
            for (String key : List.of("toward", "direction")) {
                fields.refuseIf(fields.lacks("degrees") && fields.lacks("ray"), key, "needs 'degrees' or a 'ray'.");
            }
        }
        fields.refuseIf(kind == Action.Kind.SPAWN && fields.lacks("count"), "spread", "needs a 'count'.");
    }

    private void readAmounts(Fields fields, String label, Action action) {
        for (String key : List.of("stacks", "count", "degrees", "spread", "reach", "ray", "speed")) {
            amount(fields, key, label, action.amounts);
        }
        List<Node.Member> values = fields.uniqueMembers("set", "variables with their values");
        fields.refuseIf(values.size() > MAX_SET, "set", "has more than " + MAX_SET + " variables.");
        for (int i = 0; i < Math.min(MAX_SET, values.size()); i++) {
            action.variables.addAll(
                    catalog.variables.useAll(List.of(values.get(i).key())));
            action.values.add(number(values.get(i).value(), label + ".set." + (i + 1)));
        }
    }

    private void readDirection(Fields fields, Action action) {
        fields.atMostOne(List.of("toward", "direction"));
        action.toward = fields.keyword("toward", Action.Toward.class).orElse(null);
        Node axes = fields.find("direction");
        if (axes != null && (axes.items().isEmpty() || axes.items().size() > 3)) {
            axes.expected("the name of an angle, or a list of a vector's two or three axes");
        } else {
            action.direction = catalog.variables.useAll(fields.uniqueItems("direction"));
        }
    }

    private void readTarget(Node node) {
        Fields fields = new Fields(node, Keys.TARGET);
        ActionTable.Aim target = aim(node, fields);
        amount(fields, "range", "target", target.amounts);
        target.inSight = fields.flag("inSight");
        if (target.inSight) {
            catalog.origins.putIfAbsent(Physics.SIGHT, node.place());
        }
        table.target = target;
    }

    private void readProjectile(Node node) {
        Fields fields = new Fields(node, Keys.PROJECTILE);
        ActionTable.Aim projectile = aim(node, fields);
        fields.required("radius", "0.2");
        amount(fields, "radius", "projectile", projectile.amounts);
        amount(fields, "gravity", "projectile", projectile.amounts);
        catalog.origins.putIfAbsent(Physics.SIGHT, node.place());
        table.projectile = projectile;
    }

    private ActionTable.Aim aim(Node node, Fields fields) {
        ActionTable.Aim aim = new ActionTable.Aim(node.place());
        aim.side = fields.keyword("side", Physics.Side.class).orElse(Physics.Side.ENEMIES);
        aim.requires = requires(fields);
        return aim;
    }

    private TagQuery requires(Fields fields) {
        return fields.items("requires").isEmpty()
                ? TagQuery.ALWAYS
                : queries.all(fields.get("requires").orElseThrow());
    }

    /** Refuses a constant that is out of range. {@link ActionWarnings} checks named numbers and formulas. */
    private void amount(Fields fields, String key, String label, Map<String, String> into) {
        for (Node level : fields.items(key)) {
            if (level.isNumber() && Action.isWhole(key)) {
                level.whole((int) Action.least(key), (int) Action.most(key));
            } else if (level.isNumber() && !Action.fits(key, level.number().orElse(0f))) {
                level.expected(Action.wanted(key));
            }
        }
        if (fields.has(key)) {
            into.put(key, number(fields.get(key).orElseThrow(), label + "." + key));
        }
    }

    /** Returns the name of the number that the node refers to. An inline amount becomes a new named number. */
    private String number(Node node, String label) {
        String name = node.textOrEmpty();
        if (!node.isText()) {
            numbers.put(label, magnitudes.read(node, Measure.NUMBER).orElse(Magnitude.of(0)));
            return label;
        }
        used.add(name);
        if (!named.contains(name) && ability.isComplete()) {
            node.problem("expected a number without quotes, or a name under the ability's 'numbers', but found " + node
                    + "." + Report.suggestion(name, new Names(named)));
        }
        return name;
    }
}
