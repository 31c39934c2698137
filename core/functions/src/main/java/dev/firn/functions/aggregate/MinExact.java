package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Int128;

/** MIN in the integer lane. */
public final class MinExact extends ExactExtreme {
    public MinExact() {
        super(-1);
    }

    public static void update(long[] state, int at, long value) {
        offer(state, at, ~value);
    }

    public static void update(long[] state, int at, Int128 value) {
        offer(state, at, ~value.high(), ~value.low());
    }

    @Override
    public Class<Narrow> narrow() {
        return Narrow.class;
    }

    /** For values short of a long's limits. */
    public static final class Narrow extends LongExtreme {
        public Narrow() {
            super(-1);
        }

        public static void update(long[] state, int at, long value) {
            offer(state, at, ~value);
        }
    }
}
