package dev.firn.functions.registry;

import dev.firn.functions.operator.Operators;
import java.util.List;

/** Every class that declares SQL functions, under its heading in the manual. */
final class Families {
    /** The functions under one heading. */
    record Family(String title, boolean aggregate, List<Class<?>> classes) {}

    static final List<Family> ALL = List.of(
            scalar("Operators", Operators.class),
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
