package dev.firn.functions.semistructured;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.functions.cast.VariantUnwrapping;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.SqlFunction;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** XML text to objects and back, in the form that {@link XmlReader} describes. */
public final class Xml {
    private static final Bytes TAG = Bytes.of("@");
    private static final Bytes CONTENT = Bytes.of("$");
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_:.-]");

    private Xml() {}

    @SqlFunction(
            value = "PARSE_XML(VARCHAR, keep_text BOOLEAN = FALSE) -> OBJECT",
            doc = "Reads XML. Numbers and booleans are recognised unless `keep_text`.")
    public static @Nullable Bytes parse(Bytes text, boolean keepText, XmlReader reader) {
        return reader.read(text, keepText);
    }

    @NeverFails
    @SqlFunction(
            value = "CHECK_XML(VARCHAR, keep_text BOOLEAN = FALSE) -> VARCHAR",
            doc = "What is wrong with the XML, or NULL.")
    public static @Nullable Bytes check(Bytes text, boolean keepText, XmlReader reader) {
        try {
            reader.read(text, keepText);
            return null;
        } catch (FirnException e) {
            return Bytes.of(e.getMessage().replaceFirst("^Error parsing XML: ", ""));
        }
    }

    @NeverFails
    @SqlFunction(
            value = "XMLGET(VARIANT, tag VARCHAR, instance INTEGER = 0) -> OBJECT",
            doc = "A child element with that tag, counted from 0.")
    public static @Nullable Bytes child(Bytes element, Bytes tag, long instance) {
        long left = instance;
        for (Bytes part : content(element)) {
            if (tag.equals(tagOf(part)) && left-- == 0) {
                return part;
            }
        }
        return null;
    }

    @SqlFunction(value = "TO_XML(ELEMENT, @TIMEZONE) -> VARCHAR", doc = "The value as XML.")
    public static Bytes print(Bytes value, JsonPrinter printer, Scratch out) {
        if (tagOf(value) == null) {
            putTyped(Bytes.of("SnowflakeData"), value, printer, out.clear());
        } else {
            putContent(value, printer, out.clear());
        }
        return out.view();
    }

    private static @Nullable Bytes tagOf(Bytes value) {
        Bytes tag = Extraction.field(value, TAG);
        return tag != null && Variant.kind(tag) == VariantKind.VARCHAR ? Variant.bytesValue(tag) : null;
    }

    private static List<Bytes> content(Bytes element) {
        Bytes content = Extraction.field(element, CONTENT);
        return content == null
                ? List.of()
                : Variant.isArray(content) ? ArraySearching.elements(content) : List.of(content);
    }

    private static void putContent(Bytes value, JsonPrinter printer, BytesBuilder out) {
        Bytes tag = tagOf(value);
        if (tag == null) {
            out.put(escaped(value, printer));
            return;
        }
        out.put('<').put(name(tag));
        for (int index = 0; index < Variant.size(value); index++) {
            Bytes key = Variant.keyAt(value, index);
            if (key.length() > 1 && key.at(0) == '@') {
                out.put(' ').put(name(key.slice(1, key.length())));
                out.put("=\"" + escaped(Variant.valueAt(value, index), printer) + "\"");
            }
        }
        out.put('>');
        content(value).forEach(part -> putContent(part, printer, out));
        out.put("</" + name(tag) + ">");
    }

    private static void putTyped(Bytes tag, Bytes value, JsonPrinter printer, BytesBuilder out) {
        VariantKind kind = Variant.kind(value);
        out.put("<" + name(tag) + " type=\"" + kind + "\">");
        if (kind == VariantKind.ARRAY) {
            ArraySearching.elements(value).forEach(element -> putTyped(Bytes.of("e"), element, printer, out));
        } else if (kind == VariantKind.OBJECT) {
            for (int index = 0; index < Variant.size(value); index++) {
                putTyped(Variant.keyAt(value, index), Variant.valueAt(value, index), printer, out);
            }
        } else {
            out.put(escaped(value, printer));
        }
        out.put("</" + name(tag) + ">");
    }

    /** A key can be any text, so whatever would break out of a tag is replaced. */
    private static String name(Bytes key) {
        String name = NOT_IN_A_NAME.matcher(key.toString()).replaceAll("_");
        return !name.isEmpty() && (Character.isLetter(name.charAt(0)) || name.charAt(0) == '_') ? name : "_" + name;
    }

    private static String escaped(Bytes value, JsonPrinter printer) {
        String text = Objects.toString(VariantUnwrapping.toText(value, printer), "");
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
