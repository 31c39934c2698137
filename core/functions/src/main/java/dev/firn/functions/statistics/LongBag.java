package dev.firn.functions.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Longs in no order, in pieces that are never copied, of which any rank can be found in a few passes. */
final class LongBag {
    private static final int LARGEST_PIECE = 1 << 15;
    private static final int FEW = 512;
    private static final int DIGIT_BITS = 12;

    private final List<long[]> fullPieces = new ArrayList<>();
    private long[] piece = new long[4];
    private int used;
    private long inFullPieces;

    long size() {
        return inFullPieces + used;
    }

    long retainedBytes() {
        return Long.BYTES * (inFullPieces + piece.length);
    }

    void add(long value) {
        if (used == piece.length) {
            nextPiece();
        }
        piece[used++] = value;
    }

    private void nextPiece() {
        fullPieces.add(piece);
        inFullPieces += used;
        piece = new long[Math.min(LARGEST_PIECE, 2 * used)];
        used = 0;
    }

    void addAll(LongBag other) {
        fullPieces.addAll(other.fullPieces);
        inFullPieces += other.inFullPieces;
        for (int index = 0; index < other.used; index++) {
            add(other.piece[index]);
        }
    }

    /** The value that has that many before it in order. Each round counts the values by their leading bits. */
    long ranked(long rank) {
        List<long[]> pieces = new ArrayList<>(fullPieces);
        pieces.add(Arrays.copyOf(piece, used));
        if (size() <= FEW) {
            long[] all = new long[(int) size()];
            int at = 0;
            for (long[] values : pieces) {
                System.arraycopy(values, 0, all, at, values.length);
                at += values.length;
            }
            Arrays.sort(all);
            return all[(int) rank];
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (long[] values : pieces) {
            for (long value : values) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
        }
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - DIGIT_BITS);
        long[] counts = new long[(int) ((max - min) >>> shift) + 1];
        for (long[] values : pieces) {
            count(values, min, shift, counts);
        }
        long left = rank;
        int digit = 0;
        for (; left >= counts[digit]; digit++) {
            left -= counts[digit];
        }
        if (shift == 0) {
            return min + digit;
        }
        LongBag alike = new LongBag();
        for (long[] values : pieces) {
            alike.addThoseWith(digit, values, min, shift);
        }
        return alike.ranked(left);
    }

    private static void count(long[] values, long min, int shift, long[] counts) {
        for (long value : values) {
            counts[(int) ((value - min) >>> shift)]++;
        }
    }

    private void addThoseWith(int digit, long[] values, long min, int shift) {
        for (long value : values) {
            if ((value - min) >>> shift == digit) {
                add(value);
            }
        }
    }
}
