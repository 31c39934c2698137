package dev.firn.ops.loadtest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Lines over the test's time, as SVG. */
final class Plot {
    private static final List<String> COLOURS = List.of("#1769c2", "#d9730d", "#1a8a5c", "#a23bb3", "#6b7682");
    private static final int LEFT = 48;
    private static final int TOP = 26;
    private static final int WIDTH = 430;
    private static final int HEIGHT = 160;
    private static final int TICKS = 4;
    private static final int LEGEND_WIDTH = 70;

    private final String title;
    private final int seconds;
    private final boolean logarithmic;
    private final Map<String, List<Point>> lines = new LinkedHashMap<>();

    record Point(double time, double value) {}

    Plot(String title, int seconds, boolean logarithmic) {
        this.title = title;
        this.seconds = seconds;
        this.logarithmic = logarithmic;
    }

    String title() {
        return title;
    }

    Plot add(String name, List<Point> points) {
        lines.put(name, points);
        return this;
    }

    String svg() {
        double most = lines.values().stream()
                .flatMap(List::stream)
                .mapToDouble(point -> scaled(point.value()))
                .max()
                .orElse(1);
        double step = logarithmic ? 1 : roundedUp(Math.max(1, most / TICKS));
        int ticks = (int) Math.max(1, Math.ceil(most / step));
        StringBuilder svg =
                new StringBuilder(format("<svg viewBox='0 0 %d %d' role=img>", LEFT + WIDTH + 20, TOP + HEIGHT + 22));
        for (int tick = 0; tick <= ticks; tick++) {
            int y = TOP + HEIGHT - HEIGHT * tick / ticks;
            svg.append(format("<path d='M%d %dh%d' stroke='#e3e8ee'/>", LEFT, y, WIDTH));
            svg.append(format(
                    "<text x='%d' y='%d' text-anchor='end'>%,.0f</text>",
                    LEFT - 6, y + 4, logarithmic ? Math.pow(10, tick) : tick * step));
        }
        for (int tick = 0; tick <= TICKS; tick++) {
            svg.append(format(
                    "<text x='%d' y='%d' text-anchor='middle'>%d s</text>",
                    LEFT + WIDTH * tick / TICKS, TOP + HEIGHT + 16, seconds * tick / TICKS));
        }
        int index = 0;
        for (Map.Entry<String, List<Point>> line : lines.entrySet()) {
            String colour = COLOURS.get(index % COLOURS.size());
            String points = line.getValue().stream()
                    .map(point -> format(
                            "%.1f,%.1f",
                            LEFT + WIDTH * point.time() / seconds,
                            TOP + HEIGHT * (1 - scaled(point.value()) / (ticks * step))))
                    .collect(Collectors.joining(" "));
            svg.append(format("<polyline points='%s' fill='none' stroke='%s' stroke-width='1.5'/>", points, colour));
            svg.append(format(
                    "<text x='%d' y='14' style='fill:%s'>%s</text>",
                    LEFT + LEGEND_WIDTH * index++, colour, line.getKey()));
        }
        return svg.append("</svg>").toString();
    }

    private double scaled(double value) {
        return logarithmic ? Math.log10(Math.max(1, value)) : Math.max(0, value);
    }

    /** To one significant digit. */
    private static double roundedUp(double value) {
        double unit = Math.pow(10, Math.floor(Math.log10(value)));
        return Math.ceil(value / unit) * unit;
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
