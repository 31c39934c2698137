package dev.firn.services.security;

import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.history.Origin;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;

/** The users of the account. */
public final class Users {
    public static final String ADMIN = "ADMIN";
    public static final String ADMIN_ROLE = "ACCOUNTADMIN";

    private static final String PASSWORD_HASH = "PASSWORD_HASH";
    private static final String MAC = "HmacSHA256";

    private final Metadata metadata;
    private final SecretKey key;

    /** For each stored hash, a quick keyed digest of the password that matched it. Pools log in often. */
    private final Map<String, byte[]> verified = new ConcurrentHashMap<>();

    public Users(Metadata metadata) {
        this.metadata = metadata;
        try {
            key = KeyGenerator.getInstance(MAC).generateKey();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Makes the first user, unless there is one. */
    public void createAdmin(Supplier<String> passwordSource) {
        if (find(ADMIN).isPresent()) {
            return;
        }
        String password = passwordSource.get();
        String hash = Passwords.hash(password);
        verified.put(hash, digest(password));
        ObjectSpec admin =
                ObjectSpec.of(ObjectKind.USER, Catalog.ACCOUNT_ID, ADMIN).withProperties(Map.of(PASSWORD_HASH, hash));
        metadata.change(
                Origin.system("Create user " + ADMIN),
                change -> change.draft()
                        .occupant(admin)
                        .orElseGet(() -> change.draft().create(admin)));
    }

    /** The user's name, if the password is theirs. A refusal takes as long whether or not the user exists. */
    public Optional<String> authenticate(String loginName, String password) {
        Optional<CatalogObject> user = find(loginName.toUpperCase(Locale.ROOT));
        String hash = user.map(found -> found.properties().get(PASSWORD_HASH)).orElse(Passwords.NO_PASSWORD);
        byte[] digest = digest(password);
        if (!MessageDigest.isEqual(digest, verified.get(hash)) && !Passwords.matches(password, hash)) {
            return Optional.empty();
        }
        verified.put(hash, digest);
        return user.map(CatalogObject::name);
    }

    private Optional<CatalogObject> find(String name) {
        return metadata.catalog().find(Catalog.ACCOUNT_ID, ObjectKind.USER, name, Catalog.NO_SESSION);
    }

    private byte[] digest(String password) {
        try {
            Mac mac = Mac.getInstance(MAC);
            mac.init(key);
            return mac.doFinal(password.getBytes(StandardCharsets.UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
