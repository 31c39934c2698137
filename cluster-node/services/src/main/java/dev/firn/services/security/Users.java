package dev.firn.services.security;

import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.history.Origin;
import dev.firn.services.access.Identity;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Login;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Decides who is logging in. */
public final class Users {
    public static final String ADMIN = "ADMIN";

    private final Metadata metadata;
    private final Clock clock;
    private final LoginThrottle throttle;
    private final String salt = Passwords.randomHex();
    /** Failed logins must not take every core from queries. */
    private final Semaphore hashing =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);
    /** For each stored hash, a quick digest of the password that matched it. Pools log in often. */
    private final Map<String, byte[]> verified = new ConcurrentHashMap<>();

    public Users(Metadata metadata, Clock clock) {
        this.metadata = metadata;
        this.clock = clock;
        this.throttle = new LoginThrottle(clock);
    }

    /** Makes the system roles and the first user, unless the account has them. */
    public void createAdmin(Supplier<String> passwordSource) {
        if (Roles.find(metadata.catalog(), Roles.PUBLIC).isPresent()) {
            return;
        }
        String hash = remembered(passwordSource.get());
        metadata.change(Origin.system("Create user " + ADMIN), change -> {
            if (Roles.find(change.catalog(), Roles.PUBLIC).isEmpty()) {
                Roles.createSystemRoles(change.draft());
                restoreAdmin(change.draft(), hash);
            }
            return true;
        });
    }

    /** For an operator who has lost the way in: ADMIN exists again, enabled, with this password and ACCOUNTADMIN. */
    public void resetAdmin(String password) {
        String hash = remembered(password);
        metadata.change(Origin.system("Reset user " + ADMIN), change -> restoreAdmin(change.draft(), hash));
    }

    private static CatalogObject restoreAdmin(CatalogDraft draft, String hash) {
        ObjectSpec spec = ObjectSpec.of(ObjectKind.USER, Catalog.ACCOUNT_ID, ADMIN);
        CatalogObject admin = draft.occupant(spec).orElseGet(() -> draft.create(spec));
        Roles.enrol(draft, admin, Roles.ACCOUNTADMIN);
        List.of(Identity.DISABLED, UserProperties.TYPE, UserProperties.LOGIN_NAME)
                .forEach(name -> draft.setProperty(admin.id(), name, null));
        draft.setProperty(admin.id(), UserProperties.DEFAULT_ROLE, Roles.ACCOUNTADMIN);
        return draft.setProperty(admin.id(), UserProperties.PASSWORD_HASH, hash);
    }

    /** Who it is, with the role PUBLIC, if the secret is right. */
    public Optional<Identity> authenticate(Login login) {
        Catalog catalog = metadata.catalog();
        Optional<CatalogObject> named = byLoginName(catalog, login.user());
        boolean isToken = login.method() == Login.Method.ACCESS_TOKEN
                || (login.method() == Login.Method.PASSWORD
                        && AccessToken.claimedUser(login.secret()).isPresent());
        String property = isToken ? AccessToken.property(login.secret()) : null;
        Optional<CatalogObject> user;
        Optional<AccessToken> token = Optional.empty();
        if (isToken) {
            user = AccessToken.claimedUser(login.secret())
                    .flatMap(catalog::byId)
                    .filter(found -> found.kind() == ObjectKind.USER);
            token = user.map(found -> AccessToken.of(found).get(property))
                    .filter(found -> found.isInForce(clock.instant()));
            user = token.isPresent() ? user : Optional.empty();
        } else if (login.method() == Login.Method.KEY_PAIR) {
            user = KeyPairs.signer(login.secret(), name -> byLoginName(catalog, name), clock.instant());
        } else {
            user = knowsPassword(login, named) ? named : Optional.empty();
        }
        long limit = token.map(AccessToken::roleId).orElse(0L);
        return user.filter(found ->
                        Identity.isEnabled(found) && (login.user().isEmpty() || named.equals(Optional.of(found))))
                .map(found -> new Identity(
                        found.id(), Roles.system(catalog, Roles.PUBLIC).id(), Roles.PUBLIC, false, property, limit));
    }

    /** A refusal looks the same, and takes as long, whether or not the user exists. */
    private boolean knowsPassword(Login login, Optional<CatalogObject> user) {
        String hash = user.filter(found -> !"SERVICE".equals(found.properties().get(UserProperties.TYPE)))
                .map(found -> found.properties().get(UserProperties.PASSWORD_HASH))
                .orElse(Passwords.NO_PASSWORD);
        byte[] digest = digest(login.secret());
        // A new password ends the wait.
        String key = Passwords.sha256((login.user().toUpperCase(Locale.ROOT) + hash).getBytes(StandardCharsets.UTF_8));
        return throttle.attempt(key, () -> {
            boolean right = MessageDigest.isEqual(digest, verified.get(hash)) || matches(login.secret(), hash);
            if (right) {
                verified.put(hash, digest);
            }
            return right;
        });
    }

    private boolean matches(String password, String hash) {
        hashing.acquireUninterruptibly();
        try {
            return Passwords.matches(password, hash);
        } finally {
            hashing.release();
        }
    }

    public static Optional<CatalogObject> byLoginName(Catalog catalog, String name) {
        String wanted = name.toUpperCase(Locale.ROOT);
        Predicate<CatalogObject> matches =
                user -> UserProperties.loginName(user).equals(wanted);
        return catalog.find(Catalog.ACCOUNT_ID, ObjectKind.USER, wanted, Catalog.NO_SESSION)
                .filter(matches)
                .or(() -> catalog.list(Catalog.ACCOUNT_ID, ObjectKind.USER, Catalog.NO_SESSION).stream()
                        .filter(matches)
                        .findFirst());
    }

    private String remembered(String password) {
        String hash = Passwords.hash(password);
        verified.put(hash, digest(password));
        return hash;
    }

    private byte[] digest(String password) {
        return Passwords.sha256((salt + password).getBytes(StandardCharsets.UTF_8))
                .getBytes(StandardCharsets.UTF_8);
    }
}
