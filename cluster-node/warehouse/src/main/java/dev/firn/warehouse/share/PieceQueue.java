package dev.firn.warehouse.share;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pieces of one scan that a node has yet to start. It works from the front, and thieves take from the back. */
public final class PieceQueue {
    /** A thief may have to fetch what the owner has cached, so the owner's last piece is left to it. */
    static final int KEPT = 1;

    private static final int MAX_STOLEN = 1000;
    /** Each question costs a round trip, so only the nodes with the most work are asked. */
    private static final int MAX_VICTIMS = 3;

    private final Deque<Integer> waiting = new ArrayDeque<>();
    private final BitSet held = new BitSet();
    private final List<Integer> victims = new ArrayList<>();

    final Pieces pieces;

    /** Pieces that nobody takes from this node, and to which it adds none. */
    public PieceQueue(Pieces pieces, IntPredicate readsPartition) {
        this.pieces = pieces;
        int[] partitions = pieces.byPartition(IntUnaryOperator.identity());
        for (int piece = 0; piece < partitions.length; piece++) {
            if (readsPartition.test(partitions[piece])) {
                waiting.add(piece);
                held.set(piece);
            }
        }
    }

    /** {@code owners} gives the node of each partition. */
    public PieceQueue(Pieces pieces, int[] owners, int self, int nodes) {
        this(pieces, partition -> owners[partition] == self);
        int[] counts = new int[nodes];
        for (int owner : pieces.byPartition(partition -> owners[partition])) {
            counts[owner]++;
        }
        IntStream.range(0, nodes)
                .filter(node -> node != self && counts[node] > KEPT + 1)
                .boxed()
                .sorted(Comparator.comparingInt(node -> -counts[node]))
                .limit(MAX_VICTIMS)
                .forEach(victims::add);
    }

    /** Whether the piece is this node's to read, so far. */
    synchronized boolean holds(int piece) {
        return held.get(piece);
    }

    /** Gives away up to half of what is left. */
    public synchronized List<Integer> yieldSome() {
        List<Integer> stolen = new ArrayList<>();
        while (waiting.size() > stolen.size() + KEPT && stolen.size() < MAX_STOLEN) {
            stolen.add(waiting.removeLast());
        }
        stolen.forEach(held::clear);
        return List.copyOf(stolen.reversed());
    }

    /** The next piece to read, or null. {@code steal} asks a node for some of its own. For one thread at a time. */
    @Nullable
    Integer next(IntFunction<List<Integer>> steal) {
        Integer next = take(List.of());
        while (next == null && !victims.isEmpty()) {
            next = take(steal.apply(victims.getFirst()));
            if (next == null) {
                victims.removeFirst();
            }
        }
        return next;
    }

    private synchronized @Nullable Integer take(List<Integer> added) {
        waiting.addAll(added);
        added.forEach(held::set);
        return waiting.pollFirst();
    }
}
