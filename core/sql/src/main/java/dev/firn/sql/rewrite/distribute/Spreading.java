package dev.firn.sql.rewrite.distribute;

import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.NumberRows;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.Zones;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one plan's exchanges, and remembers which of its operators stand for which of the original's. */
final class Spreading {
    private final IdentityHashMap<Plan, Plan> originals = new IdentityHashMap<>();
    private int exchanges;

    boolean hasExchanges() {
        return exchanges > 0;
    }

    Plan exchange(Route route, Plan input, List<SortKey> keys) {
        return new Exchange(++exchanges, route, input, keys, null, false);
    }

    Plan byZone(Route route, Plan input, Column key, Zones zones) {
        return new Exchange(++exchanges, route, input, List.of(new SortKey(key, false, false)), zones, false);
    }

    Spread onLead(Spread input) {
        return input.onLead() ? input : new Spread(exchange(Route.TO_LEAD, input.plan(), List.of()), true, List.of());
    }

    /** For a plan that would give its rows on every node. */
    Spread leadAlone(Plan plan) {
        return new Spread(exchange(Route.ONLY_ON_LEAD, plan, List.of()), true, List.of());
    }

    Spread grouped(Spread input, List<Column> keys) {
        return input.keepsTogether(keys) ? input : hashed(input, keys);
    }

    Spread hashed(Spread input, List<Column> keys) {
        if (input.hashedOn().equals(keys)) {
            return input;
        }
        List<SortKey> unordered =
                keys.stream().map(key -> new SortKey(key, false, false)).toList();
        return new Spread(exchange(Route.BY_HASH, input.plan(), unordered), false, keys);
    }

    void setOriginal(Plan operator, Plan original) {
        originals.put(operator, original);
    }

    @Nullable
    Plan original(Plan operator) {
        return originals.get(operator);
    }

    /**
     * Lets runtime filters through the exchanges where that is safe. A join that holds only its own node's keys knows
     * nothing about the rows that its node sends to others.
     */
    Plan markFilters(Plan plan, boolean holdEverywhere) {
        Plan marked = switch (plan) {
            case Exchange exchange ->
                new Exchange(
                        exchange.id(),
                        exchange.route(),
                        markFilters(exchange.input(), true),
                        exchange.keys(),
                        exchange.zones(),
                        holdEverywhere || exchange.route() == Route.IN_ZONES);
            case Join join -> {
                Plan build = join.right() instanceof NumberRows numbered ? numbered.input() : join.right();
                boolean hasAllKeys = build instanceof Exchange exchange && exchange.route() == Route.TO_ALL;
                yield Plans.withInputs(
                        join,
                        List.of(
                                markFilters(join.left(), holdEverywhere && hasAllKeys),
                                markFilters(join.right(), holdEverywhere)));
            }
            default -> Plans.mapInputs(plan, input -> markFilters(input, holdEverywhere));
        };
        return replacing(plan, marked);
    }

    /** Gives the new operator, which now stands for what the old one did. */
    Plan replacing(Plan old, Plan operator) {
        Plan original = originals.get(old);
        if (original != null) {
            originals.put(operator, original);
        }
        return operator;
    }
}
