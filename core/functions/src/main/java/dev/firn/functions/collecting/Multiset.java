package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.variant.VariantKeys;
import dev.firn.functions.routine.Accumulator;

/** A union of variants, in which each appears as often as in the one input that had it most often. */
public abstract sealed class Multiset implements Accumulator {
    final Tally tally = new Tally();

    /** ARRAY_UNIQUE_AGG. */
    public static final class OfValues extends Multiset {
        public void update(Bytes variant) {
            raise(variant, 1);
        }
    }

    /** ARRAY_UNION_AGG. */
    public static final class OfArrays extends Multiset {
        public void update(Bytes array) {
            Tally elements = new Tally();
            for (int index = 0; index < Variant.size(array); index++) {
                Bytes element = Variant.element(array, index);
                if (!Variant.isUndefined(element)) {
                    elements.add(elements.placeOf(element), 1);
                }
            }
            unite(elements);
        }
    }

    final void unite(Tally other) {
        for (int place = 0; place < other.size(); place++) {
            raise(other.value(place), other.times(place));
        }
    }

    final void raise(Bytes value, long times) {
        int place = tally.placeOf(value);
        tally.set(place, Math.max(times, tally.times(place)));
    }

    @Override
    public void merge(Accumulator other) {
        unite(((Multiset) other).tally);
    }

    @Override
    public Value result() {
        VariantBuilder array = new VariantBuilder().beginArray();
        // Values such as 1 and 1e0 differ in their bytes but are equal, so they share one allowance.
        Tally written = new Tally();
        for (int place = 0; place < tally.size(); place++) {
            int equal = written.placeOf(VariantKeys.of(tally.value(place)));
            for (; written.times(equal) < tally.times(place); written.add(equal, 1)) {
                array.add(tally.value(place));
            }
        }
        return array.endArray().view();
    }

    @Override
    public long retainedBytes() {
        return tally.retainedBytes();
    }
}
