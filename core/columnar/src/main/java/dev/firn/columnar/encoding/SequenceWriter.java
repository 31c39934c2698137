package dev.firn.columnar.encoding;

import dev.firn.columnar.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Chooses the light form of integers, and adds its parts. */
final class SequenceWriter {
    private static final int MIN_AVERAGE_RUN = 32;
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private SequenceWriter() {}

    /** The least and greatest of the values written. */
    record Range(long min, long max) {}

    /** Adds a {@link Sequence}. The values are left as they are. */
    static Range write(long[] values, int count, LightForm out) {
        int maxRuns = count / MIN_AVERAGE_RUN;
        int runs = 1;
        for (int row = 1; row < count && runs <= maxRuns; row++) {
            runs += values[row] != values[row - 1] ? 1 : 0;
        }
        if (runs == 1 || runs > maxRuns) {
            Range range = writePart(values, count, out);
            out.addEmptyPart();
            return range;
        }
        long[] runValues = new long[runs];
        long[] runEnds = new long[runs];
        for (int row = 1, run = 0; row <= count; row++) {
            if (row == count || values[row] != values[row - 1]) {
                runValues[run] = values[row - 1];
                runEnds[run++] = row;
            }
        }
        Range range = writePart(runValues, runs, out);
        writePart(runEnds, runs, out);
        return range;
    }

    static Range writePart(long[] values, int count, LightForm out) {
        LongVector measured = LongVector.measure(count, values, null);
        long min = measured.min();
        long max = measured.max();
        long step = max - min > 0 ? commonStep(values, count, min, max - min) : 1;
        int width = widthOf(Long.divideUnsigned(max - min, step));
        int at = out.addPart(width, count, min, step, max);
        if (width > 0) {
            writeOffsets(values, count, min, step, out.array(), at, width);
        }
        return new Range(min, max);
    }

    /** Whole amounts in a column with decimals, and timestamps to the second, need far fewer bytes as steps. */
    private static long commonStep(long[] values, int count, long min, long span) {
        long step = span;
        for (int index = 0; step > 1; ) {
            index = Multiples.of(step).firstOther(values, index, count, min);
            if (index == count) {
                break;
            }
            for (long rest = (values[index] - min) % step; rest != 0; ) {
                long next = step % rest;
                step = rest;
                rest = next;
            }
        }
        return step;
    }

    /**
     * Divides the multiples of a step by multiplying, with the inverse of its odd part modulo 2^64. Any other value gives
     * more than the greatest quotient.
     */
    private record Multiples(long inverse, int twos, long greatest) {
        static Multiples of(long step) {
            int twos = Long.numberOfTrailingZeros(step);
            long odd = step >>> twos;
            long inverse = odd;
            // Each of Newton's steps doubles the bits that are right.
            for (int bits = 3; bits < Long.SIZE; bits *= 2) {
                inverse *= 2 - odd * inverse;
            }
            return new Multiples(inverse, twos, Long.divideUnsigned(-1, step));
        }

        long quotient(long value) {
            return Long.rotateRight(value * inverse, twos);
        }

        int firstOther(long[] values, int from, int to, long base) {
            int index = from;
            while (index < to && Long.compareUnsigned(quotient(values[index] - base), greatest) <= 0) {
                index++;
            }
            return index;
        }
    }

    private static int widthOf(long offset) {
        int bytes = (Long.SIZE + 7 - Long.numberOfLeadingZeros(offset)) / 8;
        return bytes <= 2 ? bytes : bytes <= 4 ? 4 : 8;
    }

    /** A constant stride lets the JIT drop the bounds checks, so each width has a loop of its own. */
    private static void writeOffsets(long[] values, int count, long base, long step, byte[] out, int start, int width) {
        Multiples multiples = Multiples.of(step);
        int inverse = (int) multiples.inverse();
        int twos = multiples.twos();
        switch (width) {
            case 1 -> {
                for (int index = 0; index < count; index++) {
                    out[start + index] = (byte) ((int) ((values[index] - base) >>> twos) * inverse);
                }
            }
            case 2 -> {
                for (int index = 0; index < count; index++) {
                    SHORTS.set(out, start + 2 * index, (short) ((int) ((values[index] - base) >>> twos) * inverse));
                }
            }
            case 4 -> {
                for (int index = 0; index < count; index++) {
                    INTS.set(out, start + 4 * index, (int) ((values[index] - base) >>> twos) * inverse);
                }
            }
            default -> {
                for (int index = 0; index < count; index++) {
                    long offset = values[index] - base;
                    LightForm.putWord(out, start + 8 * index, step == 1 ? offset : multiples.quotient(offset));
                }
            }
        }
    }
}
