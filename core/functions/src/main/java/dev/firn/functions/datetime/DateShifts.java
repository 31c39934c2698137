package dev.firn.functions.datetime;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.calendar.ZoneShifts;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.cast.Clocks;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.ExactArithmetic;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions that move a date or time. */
public final class DateShifts {
    private static final Pattern INTERVAL_TERM =
            Pattern.compile("\\s*+([+-]?)\\s*+(\\d{1,30})\\s*+([A-Za-z_]*+)\\s*+,?");
    private static final int MAX_INTERVAL_TERMS = 50;

    private DateShifts() {}

    @SqlFunction(
            value = "DATEADD|TIMEADD|TIMESTAMPADD(PART, amount INTEGER, value)",
            doc = "Adds years, days, hours and so on. A DATE becomes a timestamp for parts of a day.")
    public static Expr dateAdd(Invocation call) {
        return add(call, Temporals.argument(call, 2), DatePart.of(call, 0), call.argument(1));
    }

    @SqlFunction(value = "+ INTERVAL(value, VARCHAR)", doc = "Adds each term of `'1 year, 2 days'` in turn.")
    @SqlFunction(value = "- INTERVAL(value, VARCHAR)", doc = "Subtracts each term in turn.")
    public static Expr addInterval(Invocation call) {
        String interval = call.constantText(1);
        Matcher term = INTERVAL_TERM.matcher(interval);
        Expr value = Temporals.argument(call, 0);
        for (int at = 0, terms = 0; at == 0 || at < interval.length(); at = term.end()) {
            if (!term.region(at, interval.length()).lookingAt() || ++terms > MAX_INTERVAL_TERMS) {
                throw call.invalid(
                        "'" + interval + "' is not a list of whole amounts and units, such as '1 year, 2 days'");
            }
            boolean backwards = term.group(1).equals("-") != call.name().startsWith("-");
            DatePart part = term.group(3).isEmpty() ? DatePart.SECOND : DatePart.named(term.group(3), call);
            value = add(call, value, part, Calls.number((backwards ? "-" : "") + term.group(2)));
        }
        return value;
    }

    @SqlFunction(value = "ADD_MONTHS(value, months INTEGER)", doc = "Adds months. The end of a month stays an end.")
    public static Expr addMonths(Invocation call) {
        return changeDate(
                call,
                Temporals.argument(call, 0, DatePart.MONTH),
                date -> call(Dates.class, "addMonths", DataType.DATE, date, call.argument(1), Expr.TRUE));
    }

    private static Expr add(Invocation call, Expr value, DatePart part, Expr amount) {
        TypeKind kind = value.type().kind();
        if (!part.isUnit() || (kind == TypeKind.TIME && !part.isWithinDay())) {
            throw part.unsuitable(call, value.type());
        } else if (part.months > 0) {
            Expr months = times(amount, part.months);
            return changeDate(
                    call, value, date -> call(Dates.class, "addMonths", DataType.DATE, date, months, Expr.FALSE));
        } else if (kind == TypeKind.DATE && !part.isWithinDay()) {
            return call(Dates.class, "addDays", DataType.DATE, value, times(amount, part.nanos / Timestamps.DAY));
        }
        Clocks clocks = Temporals.clocks(call);
        UnaryOperator<Expr> shift = nanos ->
                call(Timestamps.class, "add", Casts.widest(nanos.type().kind()), nanos, times(amount, part.nanos));
        if (kind == TypeKind.TIME) {
            return Calls.retype(Temporals.floorModulo(shift.apply(value), Timestamps.DAY), DataType.TIME);
        }
        return part.isWithinDay() && kind != TypeKind.DATE
                ? clocks.changeNanos(value, shift)
                : clocks.changeWall(value, shift);
    }

    private static Expr times(Expr amount, long unit) {
        return unit == 1 ? amount : call(ExactArithmetic.class, "multiply", DataType.INTEGER, amount, integer(unit));
    }

    private static Expr changeDate(Invocation call, Expr value, UnaryOperator<Expr> change) {
        Clocks clocks = Temporals.clocks(call);
        if (value.type().kind() == TypeKind.DATE) {
            return change.apply(value);
        }
        return clocks.changeWall(
                value,
                wall -> Calls.share(
                        wall,
                        shared -> Construction.combine(
                                clocks, change.apply(clocks.date(shared)), clocks.timeOfDay(shared))));
    }

    /** A day of the week, named by at least its first two letters. */
    public record Weekday(int number) {
        public static Weekday of(Bytes text) {
            String name = text.toString().stripLeading();
            for (int number = 0; number < 7; number++) {
                if (name.regionMatches(true, 0, Civil.weekdayNames().get(number), 0, 2)) {
                    return new Weekday(number);
                }
            }
            throw ErrorCode.BAD_ARGUMENT.error("Day of week '" + text + "' is not recognized");
        }
    }

    @SqlFunction(value = "NEXT_DAY(DATE, weekday VARCHAR) -> DATE", doc = "The first such weekday after the date.")
    @Monotonic
    public static long nextDay(long days, Weekday weekday) {
        return days + 7 - Math.floorMod(Civil.weekday(days) - weekday.number(), 7);
    }

    @SqlFunction(value = "PREVIOUS_DAY(DATE, weekday VARCHAR) -> DATE", doc = "The last such weekday before the date.")
    @Monotonic
    public static long previousDay(long days, Weekday weekday) {
        return nextDay(days - 8, weekday);
    }

    @SqlFunction(
            value = "CONVERT_TIMEZONE(target VARCHAR, value)",
            doc = "The same instant as a TIMESTAMP_TZ in another zone or, given a source zone, as a TIMESTAMP_NTZ.")
    public static Expr toZone(Invocation call) {
        Expr instant = call.argument(1, DataType.TIMESTAMP_LTZ);
        return call(ZoneShifts.class, "inZone", DataType.TIMESTAMP_TZ, instant, Temporals.zone(call, 0));
    }

    @SqlFunction("CONVERT_TIMEZONE(source VARCHAR, target VARCHAR, TIMESTAMP_NTZ)")
    public static Expr betweenZones(Invocation call) {
        Expr instant =
                call(ZoneShifts.class, "toInstant", DataType.TIMESTAMP_LTZ, call.argument(2), Temporals.zone(call, 0));
        return call(ZoneShifts.class, "toWall", DataType.TIMESTAMP_NTZ, instant, Temporals.zone(call, 1));
    }
}
