package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.grammar.SqlParser.ArgumentContext;
import dev.firn.sql.grammar.SqlParser.ArgumentsContext;
import dev.firn.sql.grammar.SqlParser.CallContext;
import dev.firn.sql.grammar.SqlParser.FrameBoundContext;
import dev.firn.sql.grammar.SqlParser.FrameContext;
import dev.firn.sql.grammar.SqlParser.LambdaParameterContext;
import dev.firn.sql.grammar.SqlParser.NullTreatmentContext;
import dev.firn.sql.grammar.SqlParser.WindowContext;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Set;

/** Reads function calls, with their windows. */
final class CallReader {
    private static final Set<String> TAKE_FROM_AND_FOR = Set.of("EXTRACT", "DATE_PART", "SUBSTRING", "SUBSTR");

    private final Readers readers;

    CallReader(Readers readers) {
        this.readers = readers;
    }

    Expression.Call call(QualifiedName name, CallContext tree) {
        ArgumentsContext arguments = tree.arguments();
        NullTreatmentContext nulls = tree.nullTreatment() == null ? arguments.nullTreatment() : tree.nullTreatment();
        return new Expression.Call(
                name,
                arguments(name, arguments),
                arguments.distinct != null,
                readers.queries().orderBy(tree.orderBy()),
                nulls != null && nulls.ignore != null,
                tree.fromLast != null,
                tree.window() == null ? null : window(tree.window()));
    }

    Expression.Call tableFunction(QualifiedName name, ArgumentsContext tree) {
        return new Expression.Call(
                name, each(arguments(name, tree), CallReader::listAsArray), false, List.of(), false, false, null);
    }

    /** {@code FILES => ('a', 'b')} passes an array. */
    private static Expression listAsArray(Expression argument) {
        if (argument instanceof Expression.NamedArgument(String name, Expression.Row list, Position position)) {
            QualifiedName construct = new QualifiedName(List.of("ARRAY_CONSTRUCT"), position);
            Expression array =
                    new Expression.Call(construct, ExpressionReader.fields(list), false, List.of(), false, false, null);
            return new Expression.NamedArgument(name, array, position);
        }
        return argument;
    }

    private List<Expression> arguments(QualifiedName name, ArgumentsContext tree) {
        if (!tree.words.isEmpty() && !TAKE_FROM_AND_FOR.contains(name.last())) {
            throw position(tree.words.getFirst())
                    .error(ErrorCode.SYNTAX, "The arguments of " + name + " are separated by commas.");
        }
        List<Expression> arguments = each(tree.argument(), this::argument);
        if (name.last().equals("POSITION") && arguments.size() == 1) {
            if (arguments.getFirst() instanceof Expression.InList in
                    && in.candidates().size() == 1) {
                return List.of(in.operand(), in.candidates().getFirst());
            } else if (arguments.getFirst() instanceof Expression.Quantified in) {
                return List.of(in.operand(), new Expression.Subquery(in.query(), in.position()));
            }
        }
        return arguments;
    }

    private Expression argument(ArgumentContext tree) {
        if (tree.star() != null) {
            return readers.queries().star(tree.star());
        }
        Expression value = readers.expressions().expression(tree.expression());
        if (tree.getChildCount() == 1) {
            return value;
        } else if (tree.name() != null) {
            return new Expression.NamedArgument(readers.names().name(tree.name()), value, position(tree));
        }
        return new Expression.Lambda(each(tree.lambdaParameter(), this::parameter), value, position(tree));
    }

    private Expression.LambdaParameter parameter(LambdaParameterContext tree) {
        return new Expression.LambdaParameter(
                readers.names().name(tree.name()),
                tree.dataType() == null ? null : Types.read(tree.dataType(), readers.options()));
    }

    private Expression.Window window(WindowContext tree) {
        return new Expression.Window(
                readers.expressions().expressions(tree.expression()),
                readers.queries().orderBy(tree.orderBy()),
                tree.frame() == null ? null : frame(tree.frame()));
    }

    private Expression.Frame frame(FrameContext tree) {
        List<Expression.FrameBound> bounds = each(tree.frameBound(), this::bound);
        return new Expression.Frame(
                tree.rows != null,
                bounds.getFirst(),
                bounds.size() == 2 ? bounds.getLast() : new Expression.FrameBound(0, null));
    }

    private Expression.FrameBound bound(FrameBoundContext tree) {
        return new Expression.FrameBound(
                tree.current != null ? 0 : tree.preceding != null ? -1 : 1,
                tree.value() == null ? null : readers.expressions().value(tree.value()));
    }
}
