package dev.firn.functions.registry;

import java.util.List;

/** Every class that declares SQL functions, under its heading in the manual. */
final class Families {
    /** The functions under one heading. */
    record Family(String title, boolean aggregate, List<Class<?>> classes) {}

    static final List<Family> ALL = List.of(
            scalar("Operators"),
            scalar("Conditional"),
            scalar("Conversion"),
            scalar("Numeric"),
            scalar("Bitwise"),
            scalar("Date and time"),
            new Family("Aggregate", true, List.of()),
            // Text and semi-structured data.
            scalar("String and binary"),
            scalar("Regular expressions"),
            scalar("Hash"),
            scalar("Semi-structured"),
            scalar("Data generation"));

    private Families() {}

    private static Family scalar(String title, Class<?>... classes) {
        return new Family(title, false, List.of(classes));
    }
}
