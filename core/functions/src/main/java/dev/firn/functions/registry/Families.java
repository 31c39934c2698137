package dev.firn.functions.registry;

import dev.firn.functions.aggregate.BitAggregates;
import dev.firn.functions.aggregate.GeneralAggregates;
import dev.firn.functions.collecting.Collecting;
import dev.firn.functions.conditional.Conditionals;
import dev.firn.functions.conditional.Extremes;
import dev.firn.functions.conversion.Conversions;
import dev.firn.functions.datetime.Construction;
import dev.firn.functions.datetime.DateFields;
import dev.firn.functions.datetime.DateShifts;
import dev.firn.functions.datetime.Periods;
import dev.firn.functions.digest.Compression;
import dev.firn.functions.digest.Digests;
import dev.firn.functions.digest.Encodings;
import dev.firn.functions.digest.RowHash;
import dev.firn.functions.generation.Distributions;
import dev.firn.functions.generation.RandomValues;
import dev.firn.functions.generation.Sequences;
import dev.firn.functions.numeric.Bitwise;
import dev.firn.functions.numeric.NumberFunctions;
import dev.firn.functions.numeric.RealFunctions;
import dev.firn.functions.numeric.Rounding;
import dev.firn.functions.operator.Operators;
import dev.firn.functions.pattern.Like;
import dev.firn.functions.regex.RegexFunctions;
import dev.firn.functions.semistructured.ArrayBuilding;
import dev.firn.functions.semistructured.ArraySearching;
import dev.firn.functions.semistructured.Extraction;
import dev.firn.functions.semistructured.HigherOrder;
import dev.firn.functions.semistructured.Json;
import dev.firn.functions.semistructured.ObjectFunctions;
import dev.firn.functions.semistructured.TypeTests;
import dev.firn.functions.semistructured.VariantConversions;
import dev.firn.functions.semistructured.Xml;
import dev.firn.functions.sketch.Bitmaps;
import dev.firn.functions.sketch.Cardinality;
import dev.firn.functions.sketch.FrequentValues;
import dev.firn.functions.sketch.Quantiles;
import dev.firn.functions.sketch.SketchAggregates;
import dev.firn.functions.statistics.Statistics;
import dev.firn.functions.string.Addresses;
import dev.firn.functions.string.CaseConversion;
import dev.firn.functions.string.Concatenation;
import dev.firn.functions.string.Lengths;
import dev.firn.functions.string.Replacing;
import dev.firn.functions.string.Searching;
import dev.firn.functions.string.Similarity;
import dev.firn.functions.string.Splitting;
import dev.firn.functions.string.Substrings;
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
            scalar("Date and time", Construction.class, DateFields.class, DateShifts.class, Periods.class),
            new Family(
                    "Aggregate",
                    true,
                    List.of(GeneralAggregates.class, BitAggregates.class, Statistics.class, Collecting.class)),
            new Family("Approximate and bitmap aggregates", true, List.of(SketchAggregates.class)),
            scalar(
                    "Reading approximate states and bitmaps",
                    Cardinality.class,
                    Quantiles.class,
                    FrequentValues.class,
                    Bitmaps.class),
            // Text and semi-structured data.
            scalar(
                    "String and binary",
                    Lengths.class,
                    Substrings.class,
                    Searching.class,
                    Concatenation.class,
                    Replacing.class,
                    CaseConversion.class,
                    Splitting.class,
                    Similarity.class,
                    Like.class,
                    Addresses.class,
                    Encodings.class,
                    Compression.class),
            scalar("Regular expressions", RegexFunctions.class),
            scalar("Hash", RowHash.class, Digests.class),
            scalar(
                    "Semi-structured",
                    Json.class,
                    Xml.class,
                    Extraction.class,
                    VariantConversions.class,
                    TypeTests.class,
                    ArrayBuilding.class,
                    ArraySearching.class,
                    ObjectFunctions.class,
                    HigherOrder.class),
            scalar("Data generation", RandomValues.class, Distributions.class, Sequences.class));

    private Families() {}

    private static Family scalar(String title, Class<?>... classes) {
        return new Family(title, false, List.of(classes));
    }
}
