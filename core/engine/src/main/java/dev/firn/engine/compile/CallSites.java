package dev.firn.engine.compile;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Reflection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The objects that a loop's calls own. They outlive a rebuilding of the loop, so a random sequence does not restart. */
final class CallSites {
    private final IdentityHashMap<Expr, Map<Object, Object>> bySite = new IdentityHashMap<>();

    Object state(Expr site, int parameter, Class<?> type) {
        return owned(site, List.of(parameter, type), () -> Reflection.construct(type));
    }

    PreparedArgument prepared(Expr site, int position, Class<?> type) {
        return (PreparedArgument) owned(site, position, () -> new PreparedArgument(type));
    }

    ValueSet valueSet(Expr.In site) {
        return (ValueSet) owned(site, ValueSet.class, () -> new ValueSet(site.candidates()));
    }

    private Object owned(Expr site, Object role, Supplier<Object> factory) {
        return bySite.computeIfAbsent(site, _ -> new HashMap<>()).computeIfAbsent(role, _ -> factory.get());
    }
}
