package dev.firn.functions.datetime;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;
import static dev.firn.functions.datetime.Temporals.floorDivide;
import static dev.firn.functions.datetime.Temporals.plus;
import static dev.firn.functions.datetime.Temporals.times;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Clocks;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Numbers the years, weeks, hours and so on from 1970. Truncating, slicing and differences all follow from that. */
public final class Periods {
    private static final long MAX_SLICE = 1_000_000;

    private final Invocation call;
    private final Clocks clocks;
    private final DatePart part;

    private Periods(Invocation call, DatePart part) {
        this.call = call;
        this.clocks = Temporals.clocks(call);
        this.part = part;
    }

    /** Which period a value's clock reading lies in. */
    private Expr number(Expr value) {
        if (part.isWithinDay()) {
            return floorDivide(clocks.wall(value), part.nanos);
        }
        Expr date = clocks.date(value);
        return switch (part) {
            case DAY -> date;
            case WEEK, WEEKISO -> floorDivide(plus(date, daysIntoFirstWeek()), 7);
            case YEAR, QUARTER, MONTH ->
                floorDivide(call(Dates.class, "monthsSinceEpoch", DataType.INTEGER, date), part.months);
            case YEAROFWEEKISO -> call(Dates.class, "yearOfWeek", DataType.INTEGER, date, integer(1), Expr.FALSE);
            default -> throw part.unsuitable(call, value.type());
        };
    }

    /** Where a period starts: a TIMESTAMP_NTZ for parts of a day, and otherwise a DATE. */
    private Expr start(Expr number) {
        if (part.isWithinDay()) {
            return Calls.retype(times(number, part.nanos), DataType.TIMESTAMP_NTZ);
        }
        Expr days = switch (part) {
            case DAY -> number;
            case WEEK, WEEKISO -> plus(times(number, 7), -daysIntoFirstWeek());
            case YEAROFWEEKISO -> call(Dates.class, "startOfIsoYear", DataType.DATE, number);
            default -> call(Dates.class, "startOfMonth", DataType.DATE, times(number, part.months));
        };
        return Calls.retype(days, DataType.DATE);
    }

    private int daysIntoFirstWeek() {
        return Math.floorMod(Civil.weekday(0) - (part == DatePart.WEEKISO ? 1 : Temporals.firstDayOfWeek(call)), 7);
    }

    /** The start of the period that {@code choose} picks from the value's own, in the value's type. */
    private Expr startNear(Expr value, UnaryOperator<Expr> choose) {
        if (value.type().kind() == TypeKind.DATE) {
            return start(choose.apply(number(value)));
        }
        return Calls.retype(
                clocks.changeWall(value, wall -> clocks.wall(start(choose.apply(number(wall))))), value.type());
    }

    @SqlFunction(value = "DATE_TRUNC(PART, value)", doc = "The start of the year, week, hour and so on.")
    public static Expr dateTrunc(Invocation call) {
        return truncate(call, DatePart.of(call, 0), 1);
    }

    @SqlFunction(value = "TRUNC|TRUNCATE(DATE, part VARCHAR)", doc = "DATE_TRUNC, with the value first.")
    @SqlFunction("TRUNC|TRUNCATE(TIME, part VARCHAR)")
    @SqlFunction("TRUNC|TRUNCATE(TIMESTAMP, part VARCHAR)")
    public static Expr trunc(Invocation call) {
        return truncate(call, DatePart.of(call, 1), 0);
    }

    private static Expr truncate(Invocation call, DatePart part, int index) {
        Expr value = Temporals.argument(call, index, part);
        Periods periods = new Periods(call, part);
        if (!part.isWithinDay()) {
            return periods.startNear(value, number -> number);
        } else if (value.type().kind() == TypeKind.DATE) {
            return value;
        } else if (!Clocks.hasZone(value.type())) {
            return call(Ticks.class, "floorTo", value.type(), value, integer(part.nanos));
        }
        // Stepping back from the instant keeps apart the two readings of an hour that the clocks repeat.
        return Calls.share(value, shared -> {
            Expr excess = Temporals.floorModulo(periods.clocks.wall(shared), part.nanos);
            return periods.clocks.changeNanos(
                    shared, nanos -> call(Ticks.class, "subtract", nanos.type(), nanos, excess));
        });
    }

    @SqlFunction(
            value = "TIME_SLICE(value, length INTEGER, part VARCHAR, start_or_end VARCHAR = 'START')",
            doc = "The start or end of the slice that holds the value, with slices of that length counted from 1970.")
    public static Expr timeSlice(Invocation call) {
        Expr value = Temporals.argument(call, 0);
        long length = call.constantInteger(1);
        DatePart part = DatePart.of(call, 2);
        String edge = call.constantText(3).toUpperCase(Locale.ROOT);
        if (value.type().kind() == TypeKind.TIME || Clocks.hasZone(value.type())) {
            throw call.invalidTypes();
        } else if (!part.isUnit() || (part.isWithinDay() && value.type().kind() == TypeKind.DATE)) {
            throw part.unsuitable(call, value.type());
        } else if (length < 1 || length > MAX_SLICE) {
            throw call.invalid("the slice length must be from 1 to " + MAX_SLICE);
        } else if (!edge.equals("START") && !edge.equals("END")) {
            throw call.invalid("the last argument must be 'START' or 'END'");
        }
        return new Periods(call, part)
                .startNear(
                        value,
                        number -> plus(times(floorDivide(number, length), length), edge.equals("END") ? length : 0));
    }

    @SqlFunction(value = "LAST_DAY(DATE, PART = 'MONTH')", doc = "The last day of the year, quarter, month or week.")
    public static Expr lastDay(Invocation call) {
        DatePart part = DatePart.of(call, 1);
        if (part.isWithinDay()) {
            throw part.unsuitable(call, DataType.DATE);
        }
        Expr next = new Periods(call, part).startNear(call.argument(0), number -> plus(number, 1));
        return Calls.retype(plus(next, -1), DataType.DATE);
    }

    @SqlFunction(
            value = "DATEDIFF|TIMEDIFF|TIMESTAMPDIFF(PART, from, to)",
            doc = "How many boundaries of that part lie between two values.")
    public static Expr dateDiff(Invocation call) {
        DatePart part = DatePart.of(call, 0);
        boolean times = call.kind(1) == TypeKind.TIME || call.kind(2) == TypeKind.TIME;
        if (!part.isUnit() || (times && !part.isWithinDay())) {
            throw part.unsuitable(call, times ? DataType.TIME : call.type(1));
        }
        Expr from = times ? call.argument(1, DataType.TIME) : Temporals.argument(call, 1);
        Expr to = times ? call.argument(2, DataType.TIME) : Temporals.argument(call, 2);
        Periods periods = new Periods(call, part);
        if (part.isWithinDay() && (Clocks.hasZone(from.type()) || Clocks.hasZone(to.type()))) {
            from = Calls.retype(periods.clocks.instant(from), DataType.TIMESTAMP_NTZ);
            to = Calls.retype(periods.clocks.instant(to), DataType.TIMESTAMP_NTZ);
        }
        int digits = !part.isWithinDay() ? 9 : part.nanos >= Timestamps.SECOND ? 18 : DataType.MAX_PRECISION;
        return call(Ticks.class, "subtract", DataType.number(digits, 0), periods.number(to), periods.number(from));
    }

    @SqlFunction(
            value = "MONTHS_BETWEEN(later TIMESTAMP_NTZ, earlier TIMESTAMP_NTZ) -> NUMBER(27,6)",
            doc = "The months between two values, with days as fractions of 31.")
    @NeverFails
    public static long monthsBetween(Int128 later, Int128 earlier) {
        long laterDays = Timestamps.toDate(later);
        long earlierDays = Timestamps.toDate(earlier);
        long days = Dates.dayOfMonth(laterDays) - Dates.dayOfMonth(earlierDays);
        boolean bothLast = Dates.dayOfMonth(laterDays + 1) == 1 && Dates.dayOfMonth(earlierDays + 1) == 1;
        long nanos = days == 0 || bothLast
                ? 0
                : days * Timestamps.DAY
                        + Ticks.floorModulo(later, Timestamps.DAY)
                        - Ticks.floorModulo(earlier, Timestamps.DAY);
        long millionths = Long.signum(nanos) * Math.round(Math.abs(nanos) * 1e6 / (31 * Timestamps.DAY));
        return (Dates.monthsSinceEpoch(laterDays) - Dates.monthsSinceEpoch(earlierDays)) * 1_000_000 + millionths;
    }
}
