package dev.firn.services.sequence;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.command.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A sequence, or a table's AUTOINCREMENT column.
 *
 * @param columnId 0 for a sequence
 */
public record Counter(long objectId, int columnId, long start, long increment) {
    private static final String START = "START";
    private static final String INCREMENT = "INCREMENT";

    /** From the properties of a sequence or a column. */
    public static Counter of(long objectId, int columnId, Map<String, String> properties) {
        return new Counter(
                objectId,
                columnId,
                Long.parseLong(properties.getOrDefault(START, "1")),
                Long.parseLong(properties.getOrDefault(INCREMENT, "1")));
    }

    public static boolean isDefinedBy(Map<String, String> properties) {
        return properties.containsKey(INCREMENT);
    }

    public static boolean takes(Option option) {
        return option.name().equals(START) || option.name().equals(INCREMENT);
    }

    /** The properties that define a counter, from the options that it {@link #takes}. */
    public static Map<String, String> properties(List<Option> options) {
        Map<String, String> properties = new HashMap<>(Map.of(START, "1", INCREMENT, "1"));
        for (Option option : options) {
            if (option.name().equals(INCREMENT) && option.number() == 0) {
                throw option.position().error(ErrorCode.INVALID_VALUE, "INCREMENT cannot be 0.");
            } else if (takes(option)) {
                properties.put(option.name(), Long.toString(option.number()));
            }
        }
        return properties;
    }
}
