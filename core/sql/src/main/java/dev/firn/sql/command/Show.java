package dev.firn.sql.command;

import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import org.jspecify.annotations.Nullable;

/**
 * A SHOW statement.
 *
 * @param subject the plural, such as TABLES or PRIMARY KEYS
 * @param scopeType the word after IN, if there is one
 * @param after only names that sort after this one
 */
public record Show(
        String subject,
        boolean terse,
        boolean history,
        @Nullable String like,
        @Nullable ObjectType scopeType,
        @Nullable QualifiedName scope,
        @Nullable String startsWith,
        long limit,
        @Nullable String after,
        Position position)
        implements Command {}
