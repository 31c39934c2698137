package dev.firn.columnar.variant;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Decimal;
import dev.firn.columnar.value.Int128;

/** Irons out the two ways in which equal variants differ in their bytes: 1e0 against 1, and a timestamp's offset. */
public final class VariantKeys {
    private VariantKeys() {}

    /** A variant whose bytes are equal, and ordered, as SQL compares the original. Most are their own key. */
    public static Bytes of(Bytes variant) {
        if (!Variant.needsKey(variant)) {
            return variant;
        }
        VariantBuilder out = new VariantBuilder();
        add(variant, out);
        return out.view();
    }

    private static void add(Bytes variant, VariantBuilder out) {
        switch (Variant.kind(variant)) {
            case DOUBLE -> addFloat(VariantNumber.toDouble(variant), out);
            case TIMESTAMP_TZ -> {
                Int128 value = Variant.temporalValue(variant);
                long instant = value.low() & -(1L << JsonPrinter.OFFSET_BITS);
                out.addTemporal(
                        VariantKind.TIMESTAMP_TZ, new Int128(value.high(), instant + JsonPrinter.OFFSET_BIAS_MINUTES));
            }
            case ARRAY -> {
                out.beginArray();
                for (int index = 0; index < Variant.size(variant); index++) {
                    add(Variant.element(variant, index), out);
                }
                out.endArray();
            }
            case OBJECT -> {
                out.beginObject();
                for (int index = 0; index < Variant.size(variant); index++) {
                    add(Variant.valueAt(variant, index), out.addText(Variant.keyAt(variant, index)));
                }
                out.endObject();
            }
            default -> out.add(variant);
        }
    }

    private static void addFloat(double value, VariantBuilder out) {
        if (Double.isFinite(value)) {
            Decimal shortest = Decimal.shortest(value);
            out.addNumber(shortest.digits(), shortest.scale());
        } else {
            out.addDouble(value);
        }
    }
}
