package dev.firn.services.security;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.access.Identity;
import dev.firn.sql.command.AccessCommand.Property;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The properties of users and roles that SQL can set, checked and in the form in which they are kept. */
public final class UserProperties {
    public static final String PASSWORD = "PASSWORD";
    public static final String PASSWORD_HASH = "PASSWORD_HASH";
    public static final String LOGIN_NAME = "LOGIN_NAME";
    public static final String DEFAULT_ROLE = "DEFAULT_ROLE";
    public static final String DEFAULT_WAREHOUSE = "DEFAULT_WAREHOUSE";
    public static final String DEFAULT_NAMESPACE = "DEFAULT_NAMESPACE";
    public static final String DEFAULT_SECONDARY_ROLES = "DEFAULT_SECONDARY_ROLES";
    public static final String TYPE = "TYPE";
    public static final List<String> PUBLIC_KEYS = List.of("RSA_PUBLIC_KEY", "RSA_PUBLIC_KEY_2");
    public static final List<String> DESCRIPTIVE =
            List.of("DISPLAY_NAME", "FIRST_NAME", "LAST_NAME", "EMAIL", "COMMENT");

    /** What users may change of their own. */
    public static final Set<String> PERSONAL =
            Set.of(PASSWORD, DEFAULT_ROLE, DEFAULT_WAREHOUSE, DEFAULT_NAMESPACE, DEFAULT_SECONDARY_ROLES);

    private static final int SHORTEST_PASSWORD = 8;
    private static final int LONGEST_PASSWORD = 256;
    private static final int LONGEST_VALUE = 4096;

    private UserProperties() {}

    /** An empty value stands for unsetting. Hashing a password is slow, so this comes before the commit. */
    public static Map<String, String> checked(ObjectKind kind, List<Property> properties) {
        Map<String, String> stored = new HashMap<>();
        for (Property property : properties) {
            if (kind == ObjectKind.ROLE && !property.name().equals("COMMENT")) {
                throw property.position().unsupported("setting " + property.name() + " on a ROLE");
            } else if (property.value().length() > LONGEST_VALUE) {
                throw invalid(property, "at most " + LONGEST_VALUE + " characters long");
            }
            stored.put(property.name().equals(PASSWORD) ? PASSWORD_HASH : property.name(), value(property));
        }
        return stored;
    }

    private static String value(Property property) {
        String value = property.value();
        return switch (property.name()) {
            case PASSWORD -> value.isEmpty() ? "" : hash(property);
            case LOGIN_NAME -> value.toUpperCase(Locale.ROOT);
            case DEFAULT_ROLE, DEFAULT_WAREHOUSE, DEFAULT_NAMESPACE -> {
                if (!value.isEmpty()) {
                    Parser.name(value, ParseOptions.DEFAULT);
                }
                yield value.contains("\"") ? value : value.toUpperCase(Locale.ROOT);
            }
            case DEFAULT_SECONDARY_ROLES -> oneOf(property, "ALL");
            case Identity.DISABLED -> oneOf(property, "TRUE", "FALSE");
            case "MUST_CHANGE_PASSWORD" -> oneOf(property, "FALSE");
            case TYPE -> oneOf(property, "PERSON", "SERVICE", "LEGACY_SERVICE");
            case "RSA_PUBLIC_KEY", "RSA_PUBLIC_KEY_2" -> value.isEmpty() ? "" : KeyPairs.normalised(value);
            default -> {
                if (!DESCRIPTIVE.contains(property.name())) {
                    throw property.position().unsupported("setting " + property.name() + " on a USER");
                }
                yield value;
            }
        };
    }

    private static String hash(Property password) {
        int length = password.value().length();
        if (!password.isString() || length < SHORTEST_PASSWORD || length > LONGEST_PASSWORD) {
            throw invalid(password, "a string of " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters");
        }
        return Passwords.hash(password.value());
    }

    private static String oneOf(Property property, String... choices) {
        String value = property.value().toUpperCase(Locale.ROOT);
        if (!value.isEmpty() && !List.of(choices).contains(value)) {
            throw invalid(property, String.join(" or ", choices));
        }
        return value;
    }

    private static FirnException invalid(Property property, String wanted) {
        return property.position().error(ErrorCode.INVALID_VALUE, property.name() + " must be " + wanted + ".");
    }

    public static String loginName(CatalogObject user) {
        return user.properties().getOrDefault(LOGIN_NAME, user.name().toUpperCase(Locale.ROOT));
    }
}
