package dev.firn.ops.loadtest;

import dev.firn.ops.loadtest.Gauges.Gauge;
import dev.firn.ops.loadtest.Outcomes.Sample;
import dev.firn.ops.loadtest.Plot.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The findings as one page that needs nothing else. */
record ReportPage(Findings findings) {
    private static final String STYLE = """
            body { font: 15px/1.45 system-ui, sans-serif; color: #1c2733; max-width: 1040px; margin: 2em auto; padding: 0 1em }
            h1 { font-size: 22px } h2 { font-size: 15px; margin: 0 }
            main { display: grid; grid-template-columns: repeat(auto-fit, minmax(440px, 1fr)); gap: 1.5em }
            table { border-collapse: collapse; margin: 2em 0; font-variant-numeric: tabular-nums }
            td { padding: 3px 12px; text-align: right; border-bottom: 1px solid #e3e8ee } td:first-child { text-align: left }
            tr:first-child { font-weight: 600 } svg text { font-size: 11px; fill: #55616e }""";

    String html() {
        StringBuilder page =
                new StringBuilder("<!doctype html><html lang=en><meta charset=utf-8><title>Firn load test</title>");
        page.append("<style>" + STYLE + "</style><h1>")
                .append(escape(findings.title()))
                .append("</h1>");
        page.append("<p>").append(escape(findings.verdict())).append("</p>");
        findings.outcomes()
                .messages()
                .forEach(message ->
                        page.append("<p><code>").append(escape(message)).append("</code></p>"));
        page.append("<main>");
        plots().forEach(plot -> page.append("<section><h2>")
                .append(plot.title())
                .append("</h2>")
                .append(plot.svg())
                .append("</section>"));
        page.append("</main>");
        for (List<List<String>> table : findings.tables()) {
            page.append("<table>");
            table.forEach(row -> page.append(
                    row.stream().map(ReportPage::escape).collect(Collectors.joining("<td>", "<tr><td>", "\n"))));
            page.append("</table>");
        }
        return page.toString();
    }

    private List<Plot> plots() {
        int seconds = findings.schedule().seconds();
        int step = findings.schedule().step();
        List<Sample> samples = findings.outcomes().samples();
        Map<Integer, List<Sample>> byDue = byStep(samples, Sample::due);
        Map<Integer, List<Sample>> byEnd = byStep(
                samples.stream()
                        .filter(sample -> sample.result() == Outcomes.Result.RIGHT)
                        .toList(),
                Sample::ended);
        Function<Double, List<Point>> latency = share -> points(
                byDue,
                some -> Findings.percentile(
                        some.stream().mapToDouble(Sample::millis).sorted().toArray(), share));
        List<Plot> plots = new ArrayList<>();
        plots.add(new Plot("Milliseconds from due to done", seconds, true)
                .add("median", latency.apply(0.5))
                .add("95%", latency.apply(0.95))
                .add("most", latency.apply(1.0)));
        plots.add(new Plot("Operations a second", seconds, false)
                .add("due", points(byDue, some -> (double) some.size() / step))
                .add("done", points(byEnd, some -> (double) some.size() / step)));
        for (Gauge gauge : Gauge.values()) {
            Plot plot = new Plot(gauge.label(), seconds, false);
            for (int node = 0; node < findings.gauges().nodes(); node++) {
                plot.add(
                        "node " + (node + 1),
                        findings.gauges().of(gauge, node).stream()
                                .map(reading -> new Point(reading.time(), reading.value()))
                                .toList());
            }
            plots.add(plot);
        }
        return plots;
    }

    /** By the start of the step that each falls in. A last step that is cut short is left out. */
    private Map<Integer, List<Sample>> byStep(List<Sample> samples, ToDoubleFunction<Sample> time) {
        int step = findings.schedule().step();
        return samples.stream()
                .collect(Collectors.groupingBy(
                        sample -> step * (int) (time.applyAsDouble(sample) / step), TreeMap::new, Collectors.toList()))
                .headMap(findings.schedule().seconds() - step, true);
    }

    private static List<Point> points(Map<Integer, List<Sample>> steps, ToDoubleFunction<List<Sample>> value) {
        return steps.entrySet().stream()
                .map(step -> new Point(step.getKey(), value.applyAsDouble(step.getValue())))
                .toList();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
