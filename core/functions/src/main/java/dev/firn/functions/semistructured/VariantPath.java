package dev.firn.functions.semistructured;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way into a variant, written as in {@code a.b[0]."c d"['e']}. */
public final class VariantPath {
    private static final Pattern STEP = Pattern.compile(
            "\\s*(?:\\[\\s*(?:(\\d{1,18})|'([^']*)'|\"([^\"]*)\")\\s*]|(?:^|[.:])(?:\"([^\"]*)\"|([^.:\\[\\]\"\\s]+)))\\s*");

    /** A key, or else an index. */
    private record Step(@Nullable Bytes key, long index) {}

    private final List<Step> steps = new ArrayList<>();

    public static VariantPath of(Bytes text) {
        VariantPath path = new VariantPath();
        String source = text.toString();
        Matcher step = STEP.matcher(source).useAnchoringBounds(false);
        for (int at = 0; at < source.length(); at = step.end()) {
            if (!step.region(at, source.length()).lookingAt()) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "Invalid extraction path '" + text.excerpt() + "' at position " + at);
            }
            int group = 1;
            while (step.group(group) == null) {
                group++;
            }
            path.steps.add(
                    group == 1
                            ? new Step(null, Long.parseLong(step.group(1)))
                            : new Step(Bytes.of(step.group(group)), 0));
        }
        return path;
    }

    public @Nullable Bytes follow(Bytes root) {
        Bytes value = root;
        for (int index = 0; index < steps.size() && value != null; index++) {
            Step step = steps.get(index);
            Bytes key = step.key();
            value = key == null ? Extraction.element(value, step.index()) : Extraction.field(value, key);
        }
        return value;
    }
}
