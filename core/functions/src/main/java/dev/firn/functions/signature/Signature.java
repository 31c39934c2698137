package dev.firn.functions.signature;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Reflection;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@link SqlFunction} declaration. Its parameters are parsed when it is first called. */
public final class Signature {
    /** The cost of arguments that no implicit conversion makes fit. */
    public static final int IMPOSSIBLE = Formal.IMPOSSIBLE;

    private static final Pattern PARAMETER = Pattern.compile("(?:'[^']*'|[^,'])+");
    private static final String ARROW = " -> ";

    private final SqlFunction declaration;
    private final AnnotatedElement target;
    private volatile @Nullable List<Formal> formals;

    private Signature(SqlFunction declaration, AnnotatedElement target) {
        this.declaration = declaration;
        this.target = target;
    }

    /** The declarations on a class and its methods, in an order that does not depend on the JVM. */
    public static List<Signature> declaredIn(Class<?> owner) {
        List<AnnotatedElement> targets = new ArrayList<>(List.of(owner.getDeclaredMethods()));
        targets.add(owner);
        List<Signature> signatures = new ArrayList<>();
        for (AnnotatedElement target : targets) {
            for (SqlFunction declaration : target.getDeclaredAnnotationsByType(SqlFunction.class)) {
                signatures.add(new Signature(declaration, target));
            }
        }
        signatures.sort(Comparator.comparing(Signature::text));
        return signatures;
    }

    public String text() {
        return declaration.value();
    }

    public String doc() {
        return declaration.doc();
    }

    /** The name and its synonyms. A name made of symbols is an operator, which has none. */
    public List<String> names() {
        String names = text().substring(0, text().indexOf('('));
        return Character.isLetter(names.charAt(0)) ? List.of(names.split("\\|", -1)) : List.of(names);
    }

    private List<Formal> formals() {
        List<Formal> parsed = formals;
        if (parsed == null) {
            int arrow = text().lastIndexOf(ARROW);
            String list = text().substring(text().indexOf('(') + 1, (arrow < 0 ? text().length() : arrow) - 1);
            parsed = PARAMETER
                    .matcher(list)
                    .results()
                    .map(MatchResult::group)
                    .map(parameter -> Formal.parse(parameter.strip()))
                    .toList();
            formals = parsed;
        }
        return parsed;
    }

    public boolean takesDatePart(int position) {
        return position < formals().size() && formals().get(position).typeName().equals("PART");
    }

    public boolean acceptsCount(int count) {
        int least = 0;
        long most = 0;
        for (Formal formal : formals()) {
            least += formal.optional() ? 0 : 1;
            most += formal.repeated() ? Integer.MAX_VALUE : formal.setting() == null ? 1 : 0;
        }
        return count >= least && count <= most;
    }

    /** How much conversion the arguments need; at least {@link #IMPOSSIBLE} when they cannot fit. */
    public long cost(List<Expr> arguments) {
        long cost = 0;
        int next = 0;
        for (Formal formal : formals()) {
            for (int end = end(formal, next, arguments); next < end; next++) {
                cost += formal.cost(arguments.get(next).type());
            }
        }
        return cost;
    }

    private static int end(Formal formal, int next, List<Expr> arguments) {
        if (formal.setting() != null) {
            return next;
        }
        return formal.repeated() ? arguments.size() : Math.min(next + 1, arguments.size());
    }

    public Expr resolve(Invocation call) {
        List<Expr> arguments = convert(call);
        if (target instanceof Method method) {
            if (method.getReturnType() == Expr.class) {
                return (Expr) Objects.requireNonNull(Reflection.invokeStatic(method, call.withArguments(arguments)));
            }
            return Calls.call(method.getDeclaringClass(), method.getName(), resultType(arguments), arguments);
        }
        return call.aggregate((Class<?>) target, resultType(arguments), arguments.toArray(Expr[]::new));
    }

    private List<Expr> convert(Invocation call) {
        List<Expr> converted = new ArrayList<>();
        int next = 0;
        for (Formal formal : formals()) {
            if (formal.setting() != null) {
                String value = call.settings().get(formal.setting());
                boolean numeric = formal.setting().defaultValue().matches("\\d+");
                converted.add(numeric ? Calls.number(value) : Calls.text(value));
            } else if (next == call.count() && formal.fallback() != null) {
                converted.add(formal.convert(formal.fallback(), call.casts()));
            }
            for (int end = end(formal, next, call.arguments()); next < end; next++) {
                converted.add(formal.convert(call.argument(next), call.casts()));
            }
        }
        return List.copyOf(converted);
    }

    private DataType resultType(List<Expr> arguments) {
        String result = text().substring(text().lastIndexOf(ARROW) + ARROW.length());
        return result.startsWith("$")
                ? arguments.get(Integer.parseInt(result.substring(1)) - 1).type()
                : Formal.typeNamed(result);
    }
}
