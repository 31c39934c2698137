package dev.firn.services.security;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.serial.StoredJson;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A programmatic access token. It is kept among its user's properties, under the hash of its secret.
 *
 * @param roleId the role that it is restricted to; otherwise 0
 */
public record AccessToken(
        String name, long createdMillis, long expiresMillis, long roleId, String comment, String createdBy) {
    private static final String PREFIX = "TOKEN ";
    private static final Pattern SECRET = Pattern.compile("firn_(\\d{1,18})_\\p{XDigit}{64}");

    /** A user's tokens, by the names of their properties. */
    public static Map<String, AccessToken> of(CatalogObject user) {
        Map<String, AccessToken> tokens = new TreeMap<>();
        user.properties().forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                tokens.put(key, StoredJson.read(value, AccessToken.class));
            }
        });
        return tokens;
    }

    public static String newSecret(CatalogObject user) {
        return "firn_" + user.id() + "_" + Passwords.randomHex();
    }

    public static String property(String secret) {
        return PREFIX + Passwords.sha256(secret.getBytes(StandardCharsets.UTF_8));
    }

    /** The id of the user that a secret claims to belong to. */
    static Optional<Long> claimedUser(String secret) {
        Matcher matcher = SECRET.matcher(secret);
        return matcher.matches() ? Optional.of(Long.valueOf(matcher.group(1))) : Optional.empty();
    }

    public boolean isInForce(Instant now) {
        return now.toEpochMilli() < expiresMillis;
    }
}
