package dev.firn.functions.cast;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKeys;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.VariantScratch;
import org.jspecify.annotations.Nullable;

/** The routines that put a value into a variant. */
public final class VariantWrapping {
    private static final VariantKind[] KINDS = VariantKind.values();

    private VariantWrapping() {}

    @NeverFails
    public static Bytes ofBoolean(boolean value, VariantScratch out) {
        return out.clear().addBoolean(value).view();
    }

    @NeverFails
    public static Bytes ofNumber(Int128 digits, int scale, VariantScratch out) {
        return out.clear().addNumber(digits, scale).view();
    }

    @NeverFails
    public static Bytes ofReal(double value, VariantScratch out) {
        return out.clear().addDouble(value).view();
    }

    public static Bytes ofText(Bytes text, VariantScratch out) {
        return out.clear().addText(text).view();
    }

    public static Bytes ofBinary(Bytes bytes, VariantScratch out) {
        return out.clear().addBinary(bytes).view();
    }

    @NeverFails
    public static Bytes ofTemporal(Int128 value, int kind, VariantScratch out) {
        return out.clear().addTemporal(KINDS[kind], value).view();
    }

    /** An array as it is, and any other value as an array's only element. */
    public static @Nullable Bytes toArray(Bytes variant, VariantScratch out) {
        if (Variant.isJsonNull(variant)) {
            return null;
        }
        return Variant.isArray(variant)
                ? variant
                : out.clear().beginArray().add(variant).endArray().view();
    }

    @NeverFails
    public static Bytes key(Bytes variant) {
        return VariantKeys.of(variant);
    }
}
