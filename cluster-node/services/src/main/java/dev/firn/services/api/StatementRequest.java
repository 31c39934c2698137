package dev.firn.services.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SQL text to run or describe.
 *
 * @param bindings values of {@code ?} and {@code :name}, by position from "1" or by name
 * @param parameters for this statement only, such as MULTI_STATEMENT_COUNT; unknown names are ignored
 */
public record StatementRequest(
        String requestId,
        String sql,
        boolean describeOnly,
        Map<String, Binding> bindings,
        Map<String, String> parameters) {
    /**
     * A bound value as the drivers spell it.
     *
     * @param type FIXED, REAL, TEXT, BOOLEAN, BINARY, DATE, TIME, TIMESTAMP_NTZ, _LTZ, _TZ, VARIANT or ANY
     * @param values one value, or one for each row of a batch
     */
    public record Binding(String type, List<@Nullable String> values) {}
}
