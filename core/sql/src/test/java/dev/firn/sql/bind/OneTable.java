package dev.firn.sql.bind;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.catalog.PointInTime;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.catalog.UserFunction;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A catalog with a table T of integers C0 to C999, and views V0, V1, ... that each read the one before twice. */
final class OneTable implements Resolver {
    static final int WIDTH = 1000;

    private final List<PointInTime> points = new ArrayList<>();

    List<PointInTime> points() {
        return points;
    }

    @Override
    public Relation relation(QualifiedName name, @Nullable PointInTime point) {
        if (point != null) {
            points.add(point);
        }
        if (name.last().equals("T")) {
            return target(name);
        }
        int number = Integer.parseInt(name.last().substring(1));
        String text = number == 0
                ? "select c0 from t"
                : "select * from v%d union all select * from v%<d".formatted(number - 1);
        return new Relation.View(name.parts(), List.of(), (Query) Parser.statement(text, ParseOptions.DEFAULT), this);
    }

    @Override
    public Relation.Table target(QualifiedName name) {
        return new Relation.Table(
                0,
                name.parts(),
                IntStream.range(0, WIDTH)
                        .mapToObj(field -> new RelationColumn(field, "C" + field, DataType.INTEGER, true, null))
                        .toList());
    }

    @Override
    public Relation.@Nullable Table tableFunction(
            QualifiedName name, List<Literal> positional, Map<String, Literal> named) {
        return null;
    }

    @Override
    public @Nullable Literal contextFunction(String name, List<Literal> arguments) {
        return null;
    }

    @Override
    public List<UserFunction> functions(QualifiedName name) {
        return List.of();
    }

    @Override
    public Expr nextValue(QualifiedName sequence) {
        throw new UnsupportedOperationException();
    }

    @Override
    public @Nullable Literal variable(String name) {
        return null;
    }

    @Override
    public List<Literal> evaluate(Plan plan) {
        throw new UnsupportedOperationException();
    }
}
