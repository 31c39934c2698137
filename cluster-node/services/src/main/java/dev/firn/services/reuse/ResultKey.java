package dev.firn.services.reuse;

import dev.firn.functions.range.ExprTraits;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * All that decides a query's rows. The plan is bound, so it holds the views, functions, variables and settings that
 * the query used, and it exists only if the role may read its tables.
 *
 * @param tables one for each scan, in the plan's order
 */
public record ResultKey(Plan plan, List<TableRows> tables) {
    /** A table, and the last commit that changed its rows. */
    public record TableRows(long tableId, long version) {}

    /** Whether equal tables always give that plan equal rows. */
    public static boolean isDeterministic(Plan plan) {
        return !Plans.anyNode(
                plan,
                operator -> (operator instanceof Plan.Generate generate && generate.timeLimitMillis() != Long.MAX_VALUE)
                        || PlanExpressions.of(operator).stream().anyMatch(ExprTraits::isVolatile));
    }

    /** Empty for a plan that is nested too deeply to be written out. */
    public Optional<String> digest() {
        try {
            byte[] json = StoredJson.write(this).getBytes(StandardCharsets.UTF_8);
            return Optional.of(HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(json)));
        } catch (UncheckedIOException _) {
            return Optional.empty();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
