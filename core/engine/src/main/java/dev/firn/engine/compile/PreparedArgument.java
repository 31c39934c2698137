package dev.firn.engine.compile;

import dev.firn.columnar.value.Bytes;
import dev.firn.functions.routine.Reflection;
import java.util.HashMap;
import java.util.Map;

/** A pattern, format or zone that is read from a column, made again only when its text changes. */
public final class PreparedArgument {
    private static final int MAX_REMEMBERED = 256;

    private final Class<?> type;
    private final Map<Bytes, Object> byText = new HashMap<>();

    PreparedArgument(Class<?> type) {
        this.type = type;
    }

    public Object of(Bytes text) {
        Object prepared = byText.get(text);
        if (prepared == null) {
            if (byText.size() == MAX_REMEMBERED) {
                byText.clear();
            }
            Bytes kept = text.copy();
            prepared = Reflection.prepare(type, kept);
            byText.put(kept, prepared);
        }
        return prepared;
    }
}
