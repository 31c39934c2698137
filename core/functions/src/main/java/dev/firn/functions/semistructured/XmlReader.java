package dev.firn.functions.semistructured;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonParser;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.routine.CallState;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads XML into objects: {@code @} holds the tag, {@code @name} an attribute, and {@code $} the content, which is an
 * array when it has several parts. Document types are ignored, so no entity is ever fetched or expanded.
 */
public final class XmlReader implements CallState {
    private static final Pattern NUMBER_OR_BOOLEAN =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?|true|false");

    private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    private final JsonParser scalars = new JsonParser();
    private boolean keepsText;

    public XmlReader() {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    }

    /** Null for blank text. Numbers and booleans are recognised unless {@code asText}. */
    @Nullable
    Bytes read(Bytes xml, boolean asText) {
        String text = xml.toString().strip();
        if (text.isEmpty()) {
            return null;
        }
        keepsText = asText;
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(text));
            Bytes root = null;
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT) {
                    root = element(reader);
                }
            }
            return root;
        } catch (XMLStreamException e) {
            throw ErrorCode.BAD_XML.error(
                    "Error parsing XML: " + String.valueOf(e.getMessage()).replace('\n', ' '), e);
        }
    }

    /** The parser's own limit on depth keeps this recursion shallow. */
    private Bytes element(XMLStreamReader reader) throws XMLStreamException {
        VariantBuilder out = new VariantBuilder().beginObject().addText("@").addText(reader.getLocalName());
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            String prefix = reader.getAttributePrefix(index);
            String name =
                    (prefix == null || prefix.isEmpty() ? "" : prefix + ":") + reader.getAttributeLocalName(index);
            out.addText("@" + name).add(scalar(reader.getAttributeValue(index)));
        }
        List<Bytes> content = content(reader);
        out.addText("$");
        if (content.size() > 1) {
            out.beginArray();
            content.forEach(out::add);
            out.endArray();
        } else {
            out.add(content.isEmpty() ? scalar("") : content.getFirst());
        }
        return out.endObject().view();
    }

    private List<Bytes> content(XMLStreamReader reader) throws XMLStreamException {
        List<Bytes> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        do {
            reader.next();
            if (reader.isCharacters()) {
                text.append(reader.getText());
            } else if (reader.isStartElement() || reader.isEndElement()) {
                if (!text.toString().isBlank()) {
                    parts.add(scalar(text.toString().strip()));
                }
                text.setLength(0);
                if (reader.isEndElement()) {
                    break;
                }
                parts.add(element(reader));
            }
        } while (reader.hasNext());
        return parts;
    }

    private Bytes scalar(String text) {
        return !keepsText && NUMBER_OR_BOOLEAN.matcher(text).matches()
                ? Objects.requireNonNull(scalars.parse(Bytes.of(text), false)).copy()
                : new VariantBuilder().addText(text).view();
    }
}
