package dev.firn.gateway.session;

import dev.firn.gateway.http.Secrets;
import dev.firn.services.api.ClientSession;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;

/** A session, its tokens and the kind of driver behind it. Every token is the handle, a colon and a secret. */
public final class Client {
    static final Duration TOKEN_LIFE = Duration.ofHours(1);
    static final Duration IDLE_LIFE = Duration.ofHours(4);

    /** The drivers that read Arrow, each with the parameter by which it may ask for JSON instead. */
    private static final Map<String, String> FORMAT_PARAMETERS =
            Map.of("JDBC", "JDBC_QUERY_RESULT_FORMAT", "PythonConnector", "PYTHON_CONNECTOR_QUERY_RESULT_FORMAT");

    private record SessionToken(String text, Instant expiry) {}

    private final ClientSession session;
    private final String driver;
    private final InstantSource clock;
    private final String handle;
    private final String masterToken;
    private final String resultToken;
    private final boolean wantsArrow;
    private final Map<String, Object> driverParameters;
    private volatile SessionToken sessionToken;
    private volatile Instant lastUsed;

    Client(
            String handle,
            ClientSession session,
            String driver,
            Map<String, String> loginParameters,
            InstantSource clock) {
        this.handle = handle;
        masterToken = newToken();
        resultToken = newToken();
        this.session = session;
        this.driver = driver;
        String formatParameter = FORMAT_PARAMETERS.get(driver);
        wantsArrow = formatParameter != null && !"JSON".equalsIgnoreCase(loginParameters.get(formatParameter));
        driverParameters = Parameters.forDriver(loginParameters);
        this.clock = clock;
        lastUsed = clock.instant();
        sessionToken = new SessionToken(newToken(), lastUsed.plus(TOKEN_LIFE));
    }

    public ClientSession session() {
        return session;
    }

    public boolean isJdbc() {
        return driver.equals("JDBC");
    }

    public boolean wantsArrow() {
        return wantsArrow;
    }

    /** Allows the download of result chunks, and nothing else. Drivers do not renew it. */
    public String resultToken() {
        return resultToken;
    }

    Map<String, Object> driverParameters() {
        return driverParameters;
    }

    String handle() {
        return handle;
    }

    String masterToken() {
        return masterToken;
    }

    String sessionToken() {
        return sessionToken.text();
    }

    String renewSessionToken() {
        SessionToken renewed = new SessionToken(newToken(), clock.instant().plus(TOKEN_LIFE));
        sessionToken = renewed;
        return renewed.text();
    }

    boolean acceptsSessionToken(String offered) {
        SessionToken current = sessionToken;
        return Secrets.match(current.text(), offered) && clock.instant().isBefore(current.expiry());
    }

    void touch() {
        lastUsed = clock.instant();
    }

    boolean isIdle() {
        return clock.instant().isAfter(lastUsed.plus(IDLE_LIFE));
    }

    private String newToken() {
        return handle + ":" + Secrets.next();
    }
}
