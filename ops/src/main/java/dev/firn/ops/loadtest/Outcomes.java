package dev.firn.ops.loadtest;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What became of each operation. */
final class Outcomes {
    private static final int MOST_MESSAGES = 20;
    private static final int LONGEST_MESSAGE = 300;

    private final List<Sample> samples = new ArrayList<>();
    private final Map<Result, Integer> totals = new EnumMap<>(Result.class);
    private final Map<String, Integer> messages = new LinkedHashMap<>();
    private boolean failed;

    enum Result {
        RIGHT,
        REFUSED,
        NOT_SENT,
        FAILED,
        WRONG;

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** Times are in seconds, as {@link Schedule} counts them. */
    record Sample(Operation operation, double due, double ended, Result result) {
        double millis() {
            return (ended - due) * 1000;
        }
    }

    /** Those of the warm-up count in the totals only. */
    synchronized void add(Operation operation, double due, double ended, Result result) {
        totals.merge(result, 1, Integer::sum);
        if (due >= 0) {
            samples.add(new Sample(operation, due, ended, result));
        }
    }

    /** Keeps the reason for a result, and gives the result back. */
    synchronized Result note(Result result, Exception reason) {
        failed |= result != Result.REFUSED;
        String text =
                result.label() + ": " + String.valueOf(reason.getMessage()).replace('\n', ' ');
        String message = text.substring(0, Math.min(text.length(), LONGEST_MESSAGE));
        if (messages.size() < MOST_MESSAGES || messages.containsKey(message)) {
            messages.merge(message, 1, Integer::sum);
        }
        return result;
    }

    synchronized boolean hasFailures() {
        return failed;
    }

    synchronized List<Sample> samples() {
        return List.copyOf(samples);
    }

    synchronized List<String> messages() {
        return messages.entrySet().stream()
                .map(message -> message.getValue() + " x " + message.getKey())
                .toList();
    }

    synchronized String totals() {
        return Stream.of(Result.values())
                .map(result -> totals.getOrDefault(result, 0) + " " + result.label())
                .collect(Collectors.joining(", "));
    }
}
