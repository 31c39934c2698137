package dev.firn.engine.compile;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.codegen.Code;
import dev.firn.engine.codegen.Kernel;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one generated loop over batches, and builds it again when a batch is not what it was built for. */
public final class FusedLoop {
    /** What the loop does with its expressions. */
    public interface Body {
        /** The statements for one row. {@code expressions} are the loop's own, perhaps with parts precomputed. */
        List<Code> build(Lowering lowering, List<Expr> expressions);

        /** Asked of each batch once the loop fits its inputs. After a no, the loop is built again. */
        default boolean suits(int rows) {
            return true;
        }

        /** Puts this batch's outputs into the slots that {@link #build} took. */
        void bind(Frame frame, int rows);
    }

    /** Far below the ids of real columns and of Let names. */
    private static final int FIRST_SHORTCUT_ID = Integer.MIN_VALUE;

    private final Layout layout;
    private final List<Expr> expressions;
    private final Body body;
    private final CallSites callSites = new CallSites();
    private final Map<Column, LoopInput> knownInputs = new HashMap<>();
    private final Map<Expr, Integer> shortcutNumbers = new HashMap<>();
    private final List<Shortcut> shortcuts = new ArrayList<>();
    private final @Nullable Vector[] shortcutResults;

    /** For a shortcut's number, the next that is not for a part of its expression. */
    private final Map<Integer, Integer> afterParts = new HashMap<>();
    /** One for each choice of shortcuts that has come up. */
    private final Map<BitSet, Variant> variants = new HashMap<>();

    private @Nullable Variant current;

    public FusedLoop(Layout layout, List<Expr> expressions, Body body) {
        this(layout, expressions, body, true);
    }

    FusedLoop(Layout layout, List<Expr> expressions, Body body, boolean useShortcuts) {
        this.layout = layout;
        this.expressions = expressions;
        this.body = body;
        if (useShortcuts) {
            expressions.forEach(this::findShortcuts);
        }
        shortcutResults = new Vector[shortcuts.size()];
    }

    private void findShortcuts(Expr expr) {
        if (Exprs.children(expr).isEmpty() || shortcutNumbers.containsKey(expr)) {
            return;
        }
        Shortcut shortcut = Shortcut.of(expr, layout);
        int number = shortcuts.size();
        if (shortcut != null) {
            shortcutNumbers.put(expr, number);
            shortcuts.add(shortcut);
        }
        // Several columns may have too many combinations, and a CASE's column too many values, where a part has few.
        if (shortcut == null || shortcut.hasSeveralSources() || expr instanceof Expr.Case) {
            Exprs.children(expr).forEach(this::findShortcuts);
        }
        if (shortcut != null) {
            afterParts.put(number, shortcuts.size());
        }
    }

    /** Runs the loop. Where a shortcut answers its one expression whole, it gives that answer instead. */
    @Nullable
    Vector runOrLookUp(Batch batch) {
        BitSet used = lookUp(batch);
        if (used.get(0) && shortcuts.getFirst().covers(expressions.getFirst())) {
            return shortcutResults[0];
        }
        run(batch, used);
        return null;
    }

    public void run(Batch batch) {
        run(batch, lookUp(batch));
    }

    private BitSet lookUp(Batch batch) {
        BitSet used = new BitSet(0);
        for (int number = 0;
                number < shortcutResults.length;
                number = used.get(number) ? afterParts.getOrDefault(number, number + 1) : number + 1) {
            shortcutResults[number] = shortcuts.get(number).evaluate(batch);
            used.set(number, shortcutResults[number] != null);
        }
        return used;
    }

    private void run(Batch batch, BitSet used) {
        Variant variant =
                current != null && current.used.equals(used) ? current : variants.computeIfAbsent(used, Variant::new);
        boolean switched = !variant.equals(current);
        current = variant;
        variant.run(batch, switched);
    }

    /** The expressions with some shortcuts in place, and the kernel last built for them. */
    private final class Variant {
        private final BitSet used;
        private final List<Expr> rewritten;
        private final List<Column> columns;
        private final LoopInput[] inputs;
        private final int[] positions;
        private Frame frame = new Frame();
        private @Nullable Kernel kernel;

        Variant(BitSet used) {
            this.used = used;
            rewritten = used.isEmpty()
                    ? expressions
                    : expressions.stream().map(this::withShortcuts).toList();
            columns = rewritten.stream()
                    .flatMap(expr -> Exprs.columns(expr).stream())
                    .distinct()
                    .toList();
            inputs = columns.stream()
                    .map(column -> knownInputs.computeIfAbsent(column, _ -> new LoopInput()))
                    .toArray(LoopInput[]::new);
            positions = columns.stream()
                    .mapToInt(column -> isShortcut(column) ? column.id() : layout.position(column.id()))
                    .toArray();
        }

        private boolean isShortcut(Column column) {
            return column.id() < FIRST_SHORTCUT_ID + shortcuts.size();
        }

        private Expr withShortcuts(Expr expr) {
            Integer number = shortcutNumbers.get(expr);
            return number != null && used.get(number)
                    ? new Column(FIRST_SHORTCUT_ID + number, expr.type())
                    : Exprs.mapChildren(expr, this::withShortcuts);
        }

        /** The body and the inputs remember the slots of one build only, so a change of variant builds again. */
        void run(Batch batch, boolean switched) {
            boolean stale = switched;
            for (int index = 0; index < inputs.length; index++) {
                stale |= inputs[index].widenFor(vector(batch, index));
            }
            Kernel built = stale || kernel == null ? build() : kernel;
            kernel = body.suits(batch.size()) ? built : build();

            for (int index = 0; index < inputs.length; index++) {
                inputs[index].bind(frame, vector(batch, index));
            }
            body.bind(frame, batch.size());
            frame.run(kernel, batch.size());
        }

        private Kernel build() {
            Lowering lowering = new Lowering(callSites);
            for (int index = 0; index < inputs.length; index++) {
                lowering.declare(columns.get(index), inputs[index].declare(lowering));
            }
            frame = lowering.frame();
            return lowering.compile(body.build(lowering, rewritten));
        }

        private Vector vector(Batch batch, int index) {
            int position = positions[index];
            return position >= 0
                    ? batch.column(position)
                    : Objects.requireNonNull(shortcutResults[position - FIRST_SHORTCUT_ID]);
        }
    }
}
