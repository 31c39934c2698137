package dev.firn.metadata.catalog;

/** The account's switch that stops all purging, expiry and background rewriting. */
public final class Pause {
    public static final String PROPERTY = "PAUSE_MAINTENANCE";

    private Pause() {}

    public static boolean isOn(Catalog catalog) {
        return Boolean.parseBoolean(catalog.get(Catalog.ACCOUNT_ID).properties().get(PROPERTY));
    }
}
