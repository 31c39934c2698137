package dev.firn.services.grant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Report;
import dev.firn.services.result.Status;
import dev.firn.services.security.AccessToken;
import dev.firn.services.security.UserProperties;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.command.AccessCommand.Property;
import dev.firn.sql.command.Option;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The statements on programmatic access tokens. */
final class Tokens {
    private static final int DEFAULT_DAYS = 15;
    private static final int MOST_DAYS = 365;
    private static final int MOST_PER_USER = 15;

    private Tokens() {}

    static Outcome add(StatementContext context, AccessCommand.AddToken add) {
        String secret = context.change((change, names) -> {
            CatalogObject user = Principals.user(context, names, add.user(), true);
            Collection<AccessToken> others = AccessToken.of(user).values();
            if (others.stream().anyMatch(other -> other.name().equals(add.name()))) {
                throw ErrorCode.ALREADY_EXISTS.error(
                        "SQL compilation error:\nObject '" + add.name() + "' already exists.");
            } else if (others.size() >= MOST_PER_USER) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "A user can have at most " + MOST_PER_USER + " access tokens. Remove one first.");
            }
            String drawn = AccessToken.newSecret(user);
            change.draft()
                    .setProperty(
                            user.id(), AccessToken.property(drawn), StoredJson.write(token(context, names, user, add)));
            return drawn;
        });
        return new Report<String>()
                .fixed("token_name", add.name())
                .text("token_secret", text -> text)
                .outcome(StatementKind.DDL, List.of(secret));
    }

    private static AccessToken token(
            StatementContext context, Names names, CatalogObject user, AccessCommand.AddToken add) {
        long days = DEFAULT_DAYS;
        long roleId = 0;
        String comment = "";
        for (Property property : add.properties()) {
            switch (property.name()) {
                case "DAYS_TO_EXPIRY" ->
                    days = Option.of(property.name(), property.value(), property.position())
                            .number();
                case "COMMENT" ->
                    comment = Objects.requireNonNull(UserProperties.checked(ObjectKind.USER, List.of(property))
                            .get("COMMENT"));
                case "ROLE_RESTRICTION" -> {
                    roleId = Principals.grantee(
                                    names, ObjectKind.ROLE, Parser.name(property.value(), ParseOptions.DEFAULT))
                            .id();
                    if (!Roles.closure(names.catalog(), user).contains(roleId)) {
                        throw property.position()
                                .error(
                                        ErrorCode.INVALID_VALUE,
                                        "That role has not been granted to " + user.name() + ".");
                    }
                }
                default -> throw property.position().unsupported("option " + property.name());
            }
        }
        if (days < 1 || days > MOST_DAYS) {
            throw ErrorCode.INVALID_VALUE.error("DAYS_TO_EXPIRY must be from 1 to " + MOST_DAYS + ".");
        }
        Instant now = context.startTime();
        return new AccessToken(
                add.name(),
                now.toEpochMilli(),
                now.plus(Duration.ofDays(days)).toEpochMilli(),
                roleId,
                comment,
                context.session().user());
    }

    static Outcome remove(StatementContext context, AccessCommand.RemoveToken remove) {
        return context.change((change, names) -> {
            CatalogObject user = Principals.user(context, names, remove.user(), true);
            String property = AccessToken.of(user).entrySet().stream()
                    .filter(entry -> entry.getValue().name().equals(remove.name()))
                    .map(Map.Entry::getKey)
                    .findAny()
                    .orElseThrow(() -> ErrorCode.OBJECT_NOT_FOUND.error(
                            "SQL compilation error:\nAccess token '" + remove.name() + "' does not exist."));
            change.draft().setProperty(user.id(), property, null);
            return Status.of(
                    StatementKind.DDL, "Programmatic access token " + remove.name() + " successfully removed.");
        });
    }

    static Outcome show(StatementContext context, AccessCommand.ShowTokens show) {
        CatalogObject user = Principals.visibleUser(context, show.user());
        Catalog catalog = context.names().catalog();
        return new Report<AccessToken>()
                .text("name", AccessToken::name)
                .fixed("user_name", user.name())
                .text(
                        "role_restriction",
                        token -> token.roleId() == 0
                                ? null
                                : catalog.get(token.roleId()).name())
                .time("expires_at", token -> Instant.ofEpochMilli(token.expiresMillis()))
                .text("status", token -> token.isInForce(context.startTime()) ? "ACTIVE" : "EXPIRED")
                .text("comment", AccessToken::comment)
                .time("created_on", token -> Instant.ofEpochMilli(token.createdMillis()))
                .text("created_by", AccessToken::createdBy)
                .outcome(
                        StatementKind.SHOW,
                        AccessToken.of(user).values().stream()
                                .sorted(Comparator.comparing(AccessToken::name))
                                .toList());
    }
}
