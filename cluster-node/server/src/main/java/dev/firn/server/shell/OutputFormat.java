package dev.firn.server.shell;

/** How the shell prints results. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON
}
