package dev.firn.columnar.encoding;

import dev.firn.columnar.vector.LongVector;

/** Chooses the light form of integers, and adds its parts. */
final class SequenceWriter {
    private static final int MIN_AVERAGE_RUN = 32;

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
        for (int index = 0; index < count && step > 1; index++) {
            for (long rest = (values[index] - min) % step; rest != 0; ) {
                long next = step % rest;
                step = rest;
                rest = next;
            }
        }
        return step;
    }

    private static int widthOf(long offset) {
        int bytes = (Long.SIZE + 7 - Long.numberOfLeadingZeros(offset)) / 8;
        return bytes <= 2 ? bytes : bytes <= 4 ? 4 : 8;
    }

    /** Each word's spare bytes are overwritten by the next offset. */
    private static void writeOffsets(long[] values, int count, long base, long step, byte[] out, int start, int width) {
        if (step == 1) {
            for (int index = 0; index < count; index++) {
                LightForm.putWord(out, start + index * width, values[index] - base);
            }
        } else {
            for (int index = 0; index < count; index++) {
                LightForm.putWord(out, start + index * width, (values[index] - base) / step);
            }
        }
    }
}
