package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.sql.command.Option;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text after EXPIRES AFTER, such as '2 hours', '90m' or '1 day, 12 hours'. */
final class Lifetimes {
    private static final Pattern PART = Pattern.compile("\\G[\\s,]*([0-9]{1,9}(?:\\.[0-9]{1,3})?)\\s*([a-z]+)[\\s,]*");
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Lifetimes() {}

    static Duration parse(Option option) {
        String text = option.value().toLowerCase(Locale.ROOT);
        double seconds = 0;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            seconds += Double.parseDouble(part.group(1))
                    * switch (part.group(2)) {
                        case "s", "sec", "secs", "second", "seconds" -> 1;
                        case "m", "min", "mins", "minute", "minutes" -> 60;
                        case "h", "hr", "hrs", "hour", "hours" -> 3600;
                        case "d", "day", "days" -> 86_400;
                        case "w", "week", "weeks" -> 7 * 86_400;
                        default -> throw invalid(option);
                    };
        }
        if (end < text.length() || seconds < 1 || seconds > LONGEST.toSeconds()) {
            throw invalid(option);
        }
        return Duration.ofSeconds(Math.round(seconds));
    }

    private static FirnException invalid(Option option) {
        return option.position()
                .error(
                        ErrorCode.INVALID_VALUE,
                        "EXPIRES AFTER takes from 1 second to %d days, in seconds, minutes, hours, days or weeks, such as '2 hours'. '%s' is not that."
                                .formatted(LONGEST.toDays(), option.value()));
    }
}
