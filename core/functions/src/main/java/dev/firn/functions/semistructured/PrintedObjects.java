package dev.firn.functions.semistructured;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.VariantWrapping;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.routine.Scratch;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JSON of an OBJECT_CONSTRUCT with constant keys, joined from the JSON of its values. The object is never built. */
public final class PrintedObjects {
    private static final String CONSTRUCT = Routine.id(ObjectFunctions.class, "construct");
    private static final String OF_NUMBER = Routine.id(VariantWrapping.class, "ofNumber");
    private static final String OF_REAL = Routine.id(VariantWrapping.class, "ofReal");
    private static final String PRINT = Routine.id(Json.class, "print");
    private static final Bytes NULL = Bytes.of("null");

    private PrintedObjects() {}

    /** {@code printing} is a call that takes a variant and a time zone. */
    static Expr fuse(Expr.Call printing) {
        Expr variant = printing.arguments().getFirst();
        if ((variant instanceof Expr.Retype retype ? retype.operand() : variant)
                instanceof Expr.Call(String routine, List<Expr> arguments, var _)) {
            if (routine.equals(CONSTRUCT) && keysAscend(arguments)) {
                return joined(arguments, printing);
            } else if (routine.equals(OF_NUMBER)) {
                return Calls.call(NumberText.class, "formatShortest", printing.type(), arguments);
            } else if (routine.equals(OF_REAL) && printing.routine().equals(PRINT)) {
                Expr zone = printing.arguments().getLast();
                return Calls.call(PrintedObjects.class, "real", printing.type(), arguments.getFirst(), zone);
            }
        }
        return Calls.fold(printing);
    }

    private static boolean keysAscend(List<Expr> arguments) {
        Bytes previous = null;
        for (int place = 1; place < arguments.size(); place += 2) {
            if (!(arguments.get(place) instanceof Expr.Literal(Bytes key, var _))
                    || (previous != null && previous.compareTo(key) >= 0)) {
                return false;
            }
            previous = key;
        }
        return previous != null;
    }

    private static Expr joined(List<Expr> arguments, Expr.Call printing) {
        List<Expr> parts = new ArrayList<>(arguments.subList(0, 1));
        for (int place = 1; place < arguments.size(); place += 2) {
            parts.add(Calls.text("," + quoted((Expr.Literal) arguments.get(place)) + ":"));
            List<Expr> valueAndZone =
                    List.of(arguments.get(place + 1), printing.arguments().getLast());
            parts.add(fuse(new Expr.Call(printing.routine(), valueAndZone, printing.type())));
        }
        return Calls.call(PrintedObjects.class, "join", printing.type(), parts);
    }

    private static Bytes quoted(Expr.Literal key) {
        return new JsonPrinter(ZoneOffset.UTC)
                .compact(new VariantBuilder()
                        .addText((Bytes) Objects.requireNonNull(key.value()))
                        .view());
    }

    public static Bytes real(double value, JsonPrinter printer) {
        return printer.compact(value);
    }

    /** Each label is a comma, a key and a colon. */
    public static Bytes join(Scratch out, boolean keepNull, @Nullable Bytes... labelsAndValues) {
        out.clear();
        for (int index = 0; index < labelsAndValues.length; index += 2) {
            Bytes label = labelsAndValues[index];
            Bytes value = labelsAndValues[index + 1];
            if (label != null && (value != null || keepNull)) {
                out.put(label).put(value == null ? NULL : value);
            }
        }
        Bytes json = (out.size() == 0 ? out.put('{') : out).put('}').view();
        json.array()[0] = '{';
        return json;
    }
}
