package dev.firn.functions.datetime;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.ZoneShifts;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.cast.Clocks;
import dev.firn.functions.cast.NumberCasts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.Setting;
import dev.firn.functions.signature.Invocation;

/** What the date and time resolvers share. */
final class Temporals {
    private Temporals() {}

    /** An argument that is a DATE, TIME or timestamp. Text and variants are read as timestamps. */
    static Expr argument(Invocation call, int index) {
        TypeKind kind = call.kind(index);
        if (kind == TypeKind.TIME || Casts.hasDate(kind)) {
            return call.argument(index);
        } else if (!Casts.isImplicit(kind, TypeKind.TIMESTAMP_NTZ)) {
            throw call.invalidTypes();
        }
        return call.argument(index, Casts.widest(call.settings().timestampKind()));
    }

    /** As {@link #argument}, but not a TIME unless the part is one that a TIME has. */
    static Expr argument(Invocation call, int index, DatePart part) {
        Expr value = argument(call, index);
        if (value.type().kind() == TypeKind.TIME && !part.isWithinDay()) {
            throw part.unsuitable(call, value.type());
        }
        return value;
    }

    static Expr zone(Invocation call, int index) {
        return call(ZoneShifts.class, "known", DataType.VARCHAR, call.argument(index), call.argument(index));
    }

    static Clocks clocks(Invocation call) {
        return new Clocks(call.settings());
    }

    /** From 1 for Monday to 7 for Sunday. */
    static int firstDayOfWeek(Invocation call) {
        return Math.max(1, call.settings().number(Setting.WEEK_START));
    }

    static Expr plus(Expr ticks, long more) {
        return more == 0 ? ticks : call(Ticks.class, "add", DataType.INTEGER, ticks, integer(more));
    }

    static Expr times(Expr ticks, long factor) {
        return factor == 1 ? ticks : call(NumberCasts.class, "widen", DataType.INTEGER, ticks, integer(factor));
    }

    static Expr floorDivide(Expr ticks, long unit) {
        return unit == 1 ? ticks : call(Ticks.class, "floorDivide", DataType.INTEGER, ticks, integer(unit));
    }

    static Expr floorModulo(Expr ticks, long unit) {
        return call(Ticks.class, "floorModulo", DataType.INTEGER, ticks, integer(unit));
    }
}
