package dev.firn.functions.registry;

import dev.firn.functions.aggregate.GeneralAggregates;
import dev.firn.functions.conditional.Conditionals;
import dev.firn.functions.conditional.Extremes;
import dev.firn.functions.conversion.Conversions;
import dev.firn.functions.datetime.Construction;
import dev.firn.functions.datetime.DateShifts;
import dev.firn.functions.datetime.Extraction;
import dev.firn.functions.datetime.Periods;
import dev.firn.functions.numeric.Bitwise;
import dev.firn.functions.numeric.NumberFunctions;
import dev.firn.functions.numeric.RealFunctions;
import dev.firn.functions.numeric.Rounding;
import dev.firn.functions.operator.Operators;
import java.util.List;

/** Every class that declares SQL functions, under its heading in the manual. */
final class Families {
    /** The functions under one heading. */
    record Family(String title, boolean aggregate, List<Class<?>> classes) {}

    static final List<Family> ALL = List.of(
            scalar("Operators", Operators.class),
            scalar("Conditional", Conditionals.class, Extremes.class),
            scalar("Conversion", Conversions.class),
            scalar("Numeric", NumberFunctions.class, Rounding.class, RealFunctions.class),
            scalar("Bitwise", Bitwise.class),
            scalar("Date and time", Construction.class, Extraction.class, DateShifts.class, Periods.class),
            new Family("Aggregate", true, List.of(GeneralAggregates.class)),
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
