package dev.precast.bodies.internal;

/** Goes through the items of a {@link Tree} that a moving box may touch, roughly nearest first. */
final class Walk {
    private static final double MISS = Double.POSITIVE_INFINITY;

    /** Replaces one over zero, which would give NaN for a box that starts on a face. */
    private static final double STILL = 1e30;

    /** So that a ray along a face of a node is inside the node. */
    private static final double PADDING = 1e-7;

    private final int[] nodes = new int[Tree.MOST_DEPTH];
    private final double[] entries = new double[Tree.MOST_DEPTH];
    private final Point leading = new Point();
    private final Point trailing = new Point();
    private final Point slowness = new Point();
    private float[] bounds = {};
    private int[] links = {};

    // The places, among a node's six bounds, of the faces that the move meets first.
    private int nearX;
    private int nearY;
    private int nearZ;

    private int waiting;
    private int item;
    private int endOfLeaf;

    void begin(Tree tree, Point centre, Point extents, Point move) {
        bounds = tree.bounds;
        links = tree.links;
        nearX = move.x < 0 ? 3 : 0;
        nearY = move.y < 0 ? 4 : 1;
        nearZ = move.z < 0 ? 5 : 2;
        slowness.set(inverse(move.x), inverse(move.y), inverse(move.z));
        leading.set(
                Math.copySign(extents.x + PADDING, slowness.x),
                Math.copySign(extents.y + PADDING, slowness.y),
                Math.copySign(extents.z + PADDING, slowness.z));
        trailing.set(centre).add(leading, -1);
        leading.add(centre, 1);
        item = 0;
        endOfLeaf = 0;
        nodes[0] = 0;
        entries[0] = 0;
        waiting = tree.order.length == 0 ? 0 : 1;
    }

    private static double inverse(double way) {
        return Math.abs(way) * STILL > 1 ? 1 / way : way < 0 ? -STILL : STILL;
    }

    /** The place of the next item in a leaf that is reached within this share of the move; or -1. */
    int next(double limit) {
        while (item == endOfLeaf) {
            if (waiting == 0) {
                return -1;
            }
            waiting--;
            if (entries[waiting] <= limit) {
                descend(nodes[waiting], limit);
            }
        }
        return item++;
    }

    private void descend(int top, double limit) {
        int node = top;
        while (links[2 * node + 1] == 0) {
            int child = links[2 * node];
            double first = entry(child, limit);
            double second = entry(child + 1, limit);
            if (first == MISS && second == MISS) {
                return;
            }
            node = first <= second ? child : child + 1;
            if (first != MISS && second != MISS) {
                nodes[waiting] = first <= second ? child + 1 : child;
                entries[waiting++] = first <= second ? second : first;
            }
        }
        item = links[2 * node];
        endOfLeaf = item + links[2 * node + 1];
    }

    /** Plain comparisons are quicker than {@code Math.max}, which must mind NaN and the sign of zero. */
    private double entry(int node, double limit) {
        int at = 6 * node;
        double enters = (bounds[at + nearX] - leading.x) * slowness.x;
        double leaves = (bounds[at + 3 - nearX] - trailing.x) * slowness.x;
        double entersZ = (bounds[at + nearZ] - leading.z) * slowness.z;
        double leavesZ = (bounds[at + 7 - nearZ] - trailing.z) * slowness.z;
        enters = entersZ > enters ? entersZ : enters;
        leaves = leavesZ < leaves ? leavesZ : leaves;
        if (enters > leaves || leaves < 0 || enters > limit) {
            return MISS;
        }
        double entersY = (bounds[at + nearY] - leading.y) * slowness.y;
        double leavesY = (bounds[at + 5 - nearY] - trailing.y) * slowness.y;
        enters = entersY > enters ? entersY : enters;
        return enters > leaves || enters > leavesY || leavesY < 0 || enters > limit ? MISS : enters;
    }
}
