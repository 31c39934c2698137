package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.grammar.SqlParser.ArgumentsContext;
import dev.firn.sql.grammar.SqlParser.JoinContext;
import dev.firn.sql.grammar.SqlParser.NamedSourceContext;
import dev.firn.sql.grammar.SqlParser.NestedSourceContext;
import dev.firn.sql.grammar.SqlParser.ObjectNameContext;
import dev.firn.sql.grammar.SqlParser.PivotContext;
import dev.firn.sql.grammar.SqlParser.QuerySourceContext;
import dev.firn.sql.grammar.SqlParser.RelationContext;
import dev.firn.sql.grammar.SqlParser.RelationsContext;
import dev.firn.sql.grammar.SqlParser.SampleContext;
import dev.firn.sql.grammar.SqlParser.StageSourceContext;
import dev.firn.sql.grammar.SqlParser.TableContext;
import dev.firn.sql.grammar.SqlParser.TableOfSourceContext;
import dev.firn.sql.grammar.SqlParser.TableSourceContext;
import dev.firn.sql.grammar.SqlParser.TableSuffixContext;
import dev.firn.sql.grammar.SqlParser.TimeTravelContext;
import dev.firn.sql.grammar.SqlParser.UnpivotContext;
import dev.firn.sql.grammar.SqlParser.ValuesSourceContext;
import dev.firn.sql.syntax.From;
import dev.firn.sql.syntax.TimeTravel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads FROM clauses. */
final class FromReader {
    private final Readers readers;

    FromReader(Readers readers) {
        this.readers = readers;
    }

    @Nullable
    From optional(@Nullable RelationsContext tree) {
        return tree == null ? null : joins(tree.relation());
    }

    /**
     * A comma binds less tightly than JOIN. Where that makes no difference to the rows, the joins stay one run, so
     * that an ON or a lateral table can name everything before it.
     */
    From joins(List<RelationContext> relations) {
        List<From.Join> joins = new ArrayList<>();
        for (RelationContext relation : relations) {
            From first = table(relation.table());
            List<From.Join> own = each(relation.join(), this::join);
            boolean apart = !isLateral(first) && own.stream().anyMatch(FromReader::dependsOnGrouping);
            From right = apart ? new From.Joins(first, own) : first;
            joins.add(new From.Join(From.JoinType.INNER, right, false, List.of(), null, null, position(relation)));
            if (!apart) {
                joins.addAll(own);
            }
        }
        From first = joins.removeFirst().right();
        return joins.isEmpty() ? first : new From.Joins(first, joins);
    }

    private static boolean isLateral(From table) {
        return switch (table) {
            case From.Aliased aliased -> isLateral(aliased.input());
            case From.Subquery subquery -> subquery.lateral();
            default -> table instanceof From.TableFunction;
        };
    }

    private static boolean dependsOnGrouping(From.Join join) {
        return join.natural()
                || !join.using().isEmpty()
                || join.type() == From.JoinType.RIGHT
                || join.type() == From.JoinType.FULL;
    }

    @Nullable
    TimeTravel timeTravel(@Nullable TimeTravelContext tree) {
        return tree == null
                ? null
                : new TimeTravel(
                        tree.before != null,
                        TimeTravel.Kind.valueOf(keyword(tree.kind)),
                        readers.expressions().expression(tree.expression()));
    }

    private From.Join join(JoinContext tree) {
        String kind = tree.kind == null ? "INNER" : keyword(tree.kind);
        if (kind.equals("ASOF") != (tree.closest != null)) {
            throw position(tree).error(ErrorCode.SYNTAX, "ASOF JOIN and MATCH_CONDITION go together.");
        } else if (tree.natural != null && (tree.on != null || tree.nameList() != null)) {
            throw position(tree).error(ErrorCode.SYNTAX, "A NATURAL JOIN takes no ON or USING.");
        }
        return new From.Join(
                From.JoinType.valueOf(kind.replace("CROSS", "INNER")),
                table(tree.table()),
                tree.natural != null,
                readers.names().list(tree.nameList()),
                readers.expressions().optional(tree.on),
                readers.expressions().optional(tree.closest),
                position(tree));
    }

    private From table(TableContext tree) {
        From table = source(tree.tableSource(), tree.lateral != null);
        if (tree.getChildCount() > ParseTrees.MAX_NESTING) {
            throw ParseTrees.tooDeep(position(tree));
        }
        for (TableSuffixContext suffix : tree.tableSuffix()) {
            if (suffix.tableAlias() != null) {
                String alias = readers.names().name(suffix.tableAlias());
                if (table instanceof From.Aliased) {
                    throw SyntaxErrors.unexpected(suffix.start);
                }
                table = new From.Aliased(table, alias, readers.names().list(suffix.nameList()), position(suffix));
            } else if (suffix.sample() != null) {
                table = sample(table, suffix.sample());
            } else {
                table = suffix.pivot() != null ? pivot(table, suffix.pivot()) : unpivot(table, suffix.unpivot());
            }
        }
        return table;
    }

    private From source(TableSourceContext tree, boolean lateral) {
        Names names = readers.names();
        return switch (tree) {
            case NamedSourceContext named
            when named.arguments() == null ->
                new From.Table(names.object(named.objectName()), timeTravel(named.timeTravel()));
            case NamedSourceContext named -> function(named.objectName(), named.arguments());
            case TableOfSourceContext of when of.text() != null -> new From.Table(names.fromText(of.text()), null);
            case TableOfSourceContext of -> function(of.objectName(), of.arguments());
            case QuerySourceContext query -> new From.Subquery(readers.queries().query(query.query()), lateral);
            case StageSourceContext files -> new StageReader(readers).stagedFiles(files);
            case NestedSourceContext nested -> joins(List.of(nested.relation()));
            default -> new From.Subquery(readers.queries().values(((ValuesSourceContext) tree).values()), lateral);
        };
    }

    private From function(ObjectNameContext name, ArgumentsContext arguments) {
        return new From.TableFunction(
                readers.calls().tableFunction(readers.names().object(name), arguments));
    }

    private From sample(From input, SampleContext tree) {
        ExpressionReader expressions = readers.expressions();
        return new From.Sample(
                input,
                expressions.rowCount(tree.size),
                tree.rows != null,
                tree.seed == null ? null : expressions.rowCount(tree.seed));
    }

    private From pivot(From input, PivotContext tree) {
        QueryReader queries = readers.queries();
        return new From.Pivot(
                input,
                readers.expressions().expression(tree.aggregate),
                tree.bareAlias() == null ? null : readers.names().name(tree.bareAlias()),
                readers.names().qualified(tree.qualifiedName()),
                each(tree.selectItem(), queries::selectItem),
                tree.query() == null ? null : queries.query(tree.query()),
                queries.orderBy(tree.orderBy()),
                readers.expressions().optional(tree.otherwise));
    }

    private From unpivot(From input, UnpivotContext tree) {
        return new From.Unpivot(
                input,
                tree.includeNulls != null,
                readers.names().name(tree.name(0)),
                readers.names().name(tree.name(1)),
                each(tree.selectItem(), readers.queries()::selectItem));
    }
}
