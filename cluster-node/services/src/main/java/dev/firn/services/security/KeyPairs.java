package dev.firn.services.security;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.CatalogObject;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Login with a JSON web token that is signed by a user's private key. */
public final class KeyPairs {
    private static final int SHORTEST_KEY_BITS = 2048;
    private static final Duration LONGEST_LIFE = Duration.ofHours(1);
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
    /** Node's driver counts milliseconds. As seconds, this would be past the year 5000. */
    private static final long FIRST_IN_MILLISECONDS = 100_000_000_000L;

    private KeyPairs() {}

    /** The key in Base64 alone, from that or from PEM. */
    static String normalised(String text) {
        try {
            RSAPublicKey key = key(text.replaceAll("-----[A-Z ]+-----|\\s", ""));
            if (key.getModulus().bitLength() >= SHORTEST_KEY_BITS) {
                return Base64.getEncoder().encodeToString(key.getEncoded());
            }
            throw ErrorCode.INVALID_VALUE.error("An RSA public key needs at least " + SHORTEST_KEY_BITS + " bits.");
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            throw ErrorCode.INVALID_VALUE.error("That is not an RSA public key as 'openssl rsa -pubout' writes it.");
        }
    }

    public static String fingerprint(String key) {
        return "SHA256:" + Passwords.sha256(Base64.getDecoder().decode(key));
    }

    /** The user who signed the token, if it is in force. Its subject is ACCOUNT.LOGIN_NAME, with any account. */
    static Optional<CatalogObject> signer(
            String token, Function<String, Optional<CatalogObject>> byLoginName, Instant now) {
        try {
            JWSObject signed = JWSObject.parse(token);
            Map<String, Object> claims = signed.getPayload().toJSONObject();
            if (claims == null || !(claims.get("sub") instanceof String subject) || !isInForce(claims, now)) {
                return Optional.empty();
            }
            Optional<CatalogObject> user = byLoginName.apply(subject.substring(subject.indexOf('.') + 1));
            for (String property : UserProperties.PUBLIC_KEYS) {
                String key = user.map(found -> found.properties().get(property)).orElse(null);
                if (key != null
                        && (subject + "." + fingerprint(key)).equals(claims.get("iss"))
                        && signed.verify(new RSASSAVerifier(key(key)))) {
                    return user;
                }
            }
            return Optional.empty();
        } catch (ParseException | JOSEException | GeneralSecurityException _) {
            return Optional.empty();
        }
    }

    private static boolean isInForce(Map<String, Object> claims, Instant now) {
        return claims.get("iat") instanceof Number issued
                && claims.get("exp") instanceof Number expires
                && now.isBefore(time(expires))
                && now.isBefore(time(issued).plus(LONGEST_LIFE))
                && time(issued).isBefore(now.plus(CLOCK_SKEW));
    }

    private static Instant time(Number claim) {
        long value = Math.max(0, claim.longValue());
        return value < FIRST_IN_MILLISECONDS ? Instant.ofEpochSecond(value) : Instant.ofEpochMilli(value);
    }

    private static RSAPublicKey key(String base64) throws GeneralSecurityException {
        return (RSAPublicKey) KeyFactory.getInstance("RSA")
                .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(base64)));
    }
}
