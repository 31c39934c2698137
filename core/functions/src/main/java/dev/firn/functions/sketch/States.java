package dev.firn.functions.sketch;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.columnar.variant.VariantNumber;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sketch as an OBJECT: {@code {"state": [...], "type": "...", "version": 1}}. Users can pass any object as one. */
final class States {
    private States() {}

    static Bytes write(String type, Consumer<VariantBuilder> elements) {
        VariantBuilder out = new VariantBuilder().beginObject().addText("state").beginArray();
        elements.accept(out);
        return out.endArray()
                .addText("type")
                .addText(type)
                .addText("version")
                .addNumber(1, 0)
                .endObject()
                .view();
    }

    static List<Bytes> read(Bytes object, String type) {
        if (!new VariantBuilder().addText(type).view().equals(Variant.field(object, Bytes.of("type")))) {
            throw invalid(type);
        }
        return elements(Variant.field(object, Bytes.of("state")), type);
    }

    static List<Bytes> elements(@Nullable Bytes array, String type) {
        if (array == null || !Variant.isArray(array)) {
            throw invalid(type);
        }
        return IntStream.range(0, Variant.size(array))
                .mapToObj(index -> Variant.element(array, index))
                .toList();
    }

    /** A whole number from 0 to {@code most}. */
    static long count(Bytes variant, long most, String type) {
        Int128 value = Variant.kind(variant) == VariantKind.INTEGER ? VariantNumber.unscaled(variant) : Int128.of(-1);
        if (!value.fitsLong() || value.low() < 0 || value.low() > most) {
            throw invalid(type);
        }
        return value.low();
    }

    static FirnException invalid(String type) {
        return ErrorCode.BAD_ARGUMENT.error("The value is not a valid " + type + " state");
    }
}
