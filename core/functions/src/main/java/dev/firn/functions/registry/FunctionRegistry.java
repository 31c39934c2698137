package dev.firn.functions.registry;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.SessionSettings;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.Ordering;
import dev.firn.functions.signature.Signature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a function's or operator's upper-case name and bound arguments into an expression, for one statement. */
public final class FunctionRegistry {
    private static final Map<String, List<Signature>> BY_NAME = new HashMap<>();
    private static final Set<String> AGGREGATES = new HashSet<>();
    private static final Set<String> ORDERED =
            Set.of("LISTAGG", "ARRAY_AGG", "ARRAYAGG", "PERCENTILE_CONT", "PERCENTILE_DISC");
    private static final Map<String, Pattern> REFUSED = Map.of(
            "Geospatial",
            Pattern.compile("(ST|H3)_.*|(TRY_)?TO_GEO(GRAPHY|METRY)|HAVERSINE"),
            "Encryption",
            Pattern.compile("(TRY_)?(EN|DE)CRYPT(_RAW)?"),
            "Structured type",
            Pattern.compile("MAP_.*|.*_STRUCTURED"),
            "Full-text search",
            Pattern.compile("SEARCH(_IP)?"),
            "AI",
            Pattern.compile("AI_.*"),
            "Vector and structured array",
            Pattern.compile("VECTOR_.*|ARRAY_SUM"),
            "DataSketches",
            Pattern.compile("DATASKETCHES_.*"),
            "Collation",
            Pattern.compile("COLLAT(E|ION)"));

    static {
        for (Families.Family family : Families.ALL) {
            for (Class<?> owner : family.classes()) {
                for (Signature signature : Signature.declaredIn(owner)) {
                    for (String name : signature.names()) {
                        BY_NAME.computeIfAbsent(name, _ -> new ArrayList<>()).add(signature);
                    }
                    if (family.aggregate()) {
                        AGGREGATES.addAll(signature.names());
                    }
                }
            }
        }
    }

    private final Casts casts;

    public FunctionRegistry(SessionSettings settings) {
        casts = new Casts(settings);
    }

    public Casts casts() {
        return casts;
    }

    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    public static List<Signature> signatures(String name) {
        return List.copyOf(BY_NAME.getOrDefault(name, List.of()));
    }

    public static boolean exists(String name) {
        return BY_NAME.containsKey(name);
    }

    public static boolean isAggregate(String name) {
        return AGGREGATES.contains(name);
    }

    /** Whether a bare word at that position (from 0) is a date part, to be passed as text, and not a column. */
    public static boolean takesDatePart(String name, int position) {
        return BY_NAME.getOrDefault(name, List.of()).stream().anyMatch(each -> each.takesDatePart(position));
    }

    public Expr call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    /** A function, or one of the operators {@code + - * / % ||}. */
    public Expr call(String name, List<Expr> arguments) {
        return resolve(new Invocation(name, arguments, casts, false, List.of(), false));
    }

    /** An expression with {@link Expr.Aggregate} nodes inside. COUNT(*) has no arguments. */
    public Expr aggregate(
            String name, List<Expr> arguments, boolean distinct, List<Ordering> withinGroup, boolean window) {
        Invocation call = new Invocation(name, arguments, casts, distinct, withinGroup, window);
        if (!withinGroup.isEmpty() && isAggregate(name) && !ORDERED.contains(name)) {
            throw call.invalid("it does not take WITHIN GROUP");
        }
        return resolve(call);
    }

    /** Adds or subtracts an interval such as {@code 1 year, 2 months}. */
    public Expr addInterval(Expr value, String interval, boolean subtract) {
        return call(subtract ? "- INTERVAL" : "+ INTERVAL", value, Calls.text(interval));
    }

    private static Expr resolve(Invocation call) {
        List<Signature> candidates = BY_NAME.get(call.name());
        if (candidates == null) {
            throw unknown(call.name());
        }
        Signature best = null;
        long bestCost = Long.MAX_VALUE;
        for (Signature candidate : candidates) {
            long cost = candidate.acceptsCount(call.count()) ? candidate.cost(call.arguments()) : Long.MAX_VALUE;
            if (cost < bestCost) {
                best = candidate;
                bestCost = cost;
            }
        }
        if (best == null) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("Wrong number of arguments for function '" + call.name()
                    + "': got " + call.count() + ", expected "
                    + candidates.stream().map(Signature::text).collect(Collectors.joining(" or ")));
        } else if (bestCost >= Signature.IMPOSSIBLE) {
            throw call.invalidTypes();
        }
        return best.resolve(call);
    }

    private static FirnException unknown(String name) {
        for (Map.Entry<String, Pattern> refused : REFUSED.entrySet()) {
            if (refused.getValue().matcher(name).matches()) {
                return ErrorCode.UNSUPPORTED.error(refused.getKey() + " functions are not supported: " + name);
            }
        }
        return ErrorCode.UNKNOWN_FUNCTION.error("Unknown function " + name + "." + NearNames.hint(name, names()));
    }
}
