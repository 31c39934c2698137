package dev.firn.server.shell;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** JDBC connections to a node, with the driver's cloud probes turned off. */
public final class Connections {
    private static final int TIMEOUT_MILLIS = 10_000;

    private Connections() {}

    public static String jdbcUrl(URI node) {
        return "jdbc:snowflake://" + node.getRawAuthority() + "/?ssl="
                + ("https".equals(node.getScheme()) ? "on" : "off")
                + "&account=firn&disablePlatformDetection=true&disableOCSPChecks=true";
    }

    public static Connection open(URI node, Properties properties) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(node), properties);
    }

    /** Checks that a node answers at an address that a user typed. The driver would keep trying for minutes. */
    public static URI reach(String address) throws IOException {
        try {
            URI node = URI.create(address.contains("://") ? address : "http://" + address);
            if (!(node.resolve("/health/ready").toURL().openConnection() instanceof HttpURLConnection health)) {
                throw new IOException("not an HTTP address");
            }
            health.setConnectTimeout(TIMEOUT_MILLIS);
            health.setReadTimeout(TIMEOUT_MILLIS);
            if (health.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP status " + health.getResponseCode());
            }
            return node;
        } catch (IOException | IllegalArgumentException failure) {
            throw new IOException("No Firn node is ready at " + address + " (" + failure.getMessage() + ").", failure);
        }
    }
}
