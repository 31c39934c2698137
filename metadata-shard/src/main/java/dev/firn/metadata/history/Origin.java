package dev.firn.metadata.history;

import dev.firn.metadata.catalog.Catalog;

/** The statement on whose behalf something is done. Only the start of a long text is kept. */
public record Origin(String statementId, long sessionId, String user, String text) {
    private static final int MOST_CHARACTERS = 2_000;

    public Origin {
        if (text.length() > MOST_CHARACTERS) {
            text = text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, MOST_CHARACTERS)));
        }
    }

    /** Work that Firn does by itself. */
    public static Origin system(String description) {
        return new Origin("", Catalog.NO_SESSION, "SYSTEM", description);
    }
}
