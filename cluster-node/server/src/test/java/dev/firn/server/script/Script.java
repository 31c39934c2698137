package dev.firn.server.script;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a script. A line that it does not understand is an error, so that no check is lost to a typing mistake. */
final class Script {
    private static final Pattern STATEMENT_END = Pattern.compile(".*;\\s*(--[^']*)?");

    private final List<String> lines;
    private final List<Step> steps = new ArrayList<>();
    private final Set<Mode> skippedIn = EnumSet.noneOf(Mode.class);
    private int position;
    private boolean nextBlocks;
    private Set<Mode> nextUncheckedIn = Set.of();

    Script(String name, String text) {
        lines = text.lines().toList();
        try {
            while (position < lines.size()) {
                readStep();
            }
        } catch (IllegalArgumentException failure) {
            throw new IllegalArgumentException(name + ":" + position + ": " + failure.getMessage(), failure);
        }
    }

    List<Step> steps() {
        return steps;
    }

    boolean runsIn(Mode mode) {
        return !skippedIn.contains(mode);
    }

    private void readStep() {
        String line = lines.get(position++).strip();
        if (line.startsWith("-- @")) {
            readDirective(Words.of(line.substring(4)));
        } else if (line.startsWith("----")) {
            throw new IllegalArgumentException("an expectation must follow its statement, and come before the rows");
        } else if (!line.isEmpty() && !line.startsWith("--")) {
            readStatement();
        }
    }

    private void readDirective(Words directive) {
        String argument = directive.rest();
        switch (directive.first()) {
            case "connection" -> steps.add(new Step.Connect(argument));
            case "await" -> steps.add(new Step.Await(argument));
            case "sleep" -> steps.add(new Step.Sleep(Duration.ofMillis(Long.parseLong(argument))));
            case "file" -> steps.add(new Step.WriteFile(argument, readFileContent()));
            case "blocks" -> nextBlocks = true;
            case "skip" -> nextUncheckedIn = modesWithReason(argument);
            case "skip-script" -> skippedIn.addAll(modesWithReason(argument));
            default -> throw new IllegalArgumentException("unknown directive @" + directive.first());
        }
    }

    private static Set<Mode> modesWithReason(String argument) {
        Words words = Words.of(argument);
        if (words.rest().isEmpty()) {
            throw new IllegalArgumentException("a skip needs a reason");
        }
        Set<Mode> modes = Mode.parse(words.first());
        // A cluster's partitions are tiny too.
        if (modes.contains(Mode.TINY)) {
            modes.add(Mode.CLUSTER);
        }
        return modes;
    }

    private String readFileContent() {
        StringBuilder content = new StringBuilder();
        for (String line = next("-- @end"); !line.strip().equals("-- @end"); line = next("-- @end")) {
            content.append(line).append('\n');
        }
        return content.toString();
    }

    private void readStatement() {
        int firstLine = position;
        List<String> sql = new ArrayList<>(List.of(lines.get(position - 1)));
        while (!STATEMENT_END.matcher(sql.getLast()).matches()
                || sql.getLast().strip().startsWith("--")) {
            sql.add(next("a semicolon"));
            if (sql.getLast().startsWith("----")) {
                throw new IllegalArgumentException("the statement above needs a semicolon");
            }
        }
        String text = String.join("\n", sql).replaceFirst(";\\s*(--[^'\\n]*)?\\z", "");
        steps.add(new Step.Run(firstLine, text, readExpectation(), nextBlocks, nextUncheckedIn));
        nextBlocks = false;
        nextUncheckedIn = Set.of();
    }

    private Expectation readExpectation() {
        Map<String, String> checks = new HashMap<>();
        while (position < lines.size() && lines.get(position).startsWith("----")) {
            Words check = Words.of(lines.get(position++).substring(4));
            if (check.first().isEmpty()) {
                return new Expectation(checks, readRows());
            } else if (!Expectation.CHECKS.contains(check.first())) {
                throw new IllegalArgumentException("unknown check '" + check.first() + "'");
            }
            checks.put(check.first(), check.rest());
        }
        return new Expectation(checks, null);
    }

    private List<String> readRows() {
        List<String> rows = new ArrayList<>();
        while (position < lines.size() && !lines.get(position).isBlank()) {
            rows.add(lines.get(position++).strip());
        }
        return rows;
    }

    private String next(String awaited) {
        if (position == lines.size()) {
            throw new IllegalArgumentException("the script ends before " + awaited);
        }
        return lines.get(position++);
    }
}
