package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.call.Calls;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.From;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.runtime.tree.Trees;

/** Reads stage locations, and the statements and FROM items that have one. */
final class StageReader {
    private static final String FILE_SCHEME = "file://";

    private final Readers readers;
    private final DefinitionReader definitions;

    StageReader(Readers readers) {
        this.readers = readers;
        this.definitions = new DefinitionReader(readers);
    }

    StageCommand put(SqlParser.PutContext tree) {
        return new StageCommand.Put(localPath(tree.file), location(tree.stage()), definitions.options(tree.option()));
    }

    StageCommand get(SqlParser.GetContext tree) {
        return new StageCommand.Get(location(tree.stage()), localPath(tree.file), definitions.options(tree.option()));
    }

    private String localPath(Token file) {
        String url = unquoted(file);
        if (!url.regionMatches(true, 0, FILE_SCHEME, 0, FILE_SCHEME.length())) {
            throw position(file).error(ErrorCode.SYNTAX, "The path of a local file starts with " + FILE_SCHEME);
        }
        return url.substring(FILE_SCHEME.length());
    }

    StageCommand listOrRemove(SqlParser.StageFilesContext tree) {
        return tree.remove == null
                ? new StageCommand.ListFiles(location(tree.stage()), definitions.options(tree.option()))
                : new StageCommand.Remove(location(tree.stage()), definitions.options(tree.option()));
    }

    StageCommand copy(SqlParser.CopyContext tree) {
        QualifiedName table = readers.names().object(tree.objectName());
        return new StageCommand.Copy(
                table,
                readers.names().list(tree.nameList()),
                tree.stage() == null
                        ? new StageCommand.Location(StageCommand.Owner.TABLE, table, "")
                        : location(tree.stage()),
                tree.query() == null ? null : readers.queries().query(tree.query()),
                definitions.options(tree.option()));
    }

    StageCommand unload(SqlParser.UnloadContext tree) {
        List<Option> options = new ArrayList<>(definitions.options(tree.option()));
        if (tree.header != null) {
            options.add(Option.of("HEADER", "TRUE", position(tree.header)));
        }
        Query rows;
        if (tree.query() != null && tree.folder == null) {
            rows = readers.queries().query(tree.query());
        } else {
            String source = tree.query() == null
                    ? ParseTrees.text(tree.objectName())
                    : "(" + ParseTrees.text(tree.query()) + ")";
            String text = tree.folder == null
                    ? "SELECT * FROM " + source
                    : "SELECT (" + ParseTrees.text(tree.folder) + ")::VARCHAR, * FROM " + source + " ORDER BY 1";
            rows = (Query) Parser.statement(text, readers.options());
        }
        return new StageCommand.Unload(location(tree.stage()), rows, tree.folder != null, options);
    }

    /** Files have no fixed columns, so the call says which ones the statement mentions: the last $n, and the metadata. */
    From stagedFiles(SqlParser.StageSourceContext tree) {
        ParserRuleContext root = tree;
        while (root.getParent() != null) {
            root = root.getParent();
        }
        int lastPosition = 1;
        Set<String> metadata = new TreeSet<>();
        for (Object node : Trees.getDescendants(root)) {
            if (node instanceof TerminalNode word && word.getSymbol().getType() == SqlParser.POSITION) {
                lastPosition = Math.max(
                        lastPosition, Literals.smallInteger(word.getText().substring(1), position(word.getSymbol())));
            } else if (node instanceof TerminalNode word && word.getText().regionMatches(true, 0, "METADATA$", 0, 9)) {
                metadata.add(keyword(word.getSymbol()));
            }
        }
        Position position = position(tree);
        List<Expression> arguments = new ArrayList<>();
        Stream.of(
                        Calls.text(unquoted(tree.stage().start)),
                        Calls.integer(lastPosition),
                        Calls.text(String.join(" ", metadata)))
                .forEach(value -> arguments.add(new Expression.Constant(value, position)));
        for (int index = 0; index < tree.name().size(); index++) {
            Expression value = new Expression.Constant(Calls.text(definitions.scalar(tree.scalar(index))), position);
            arguments.add(new Expression.NamedArgument(keyword(tree.name(index).start), value, position));
        }
        QualifiedName function = new QualifiedName(List.of(StageCommand.STAGED_FILES), position);
        return new From.TableFunction(new Expression.Call(function, arguments, false, List.of(), false, false, null));
    }

    StageCommand.Location location(SqlParser.StageContext tree) {
        return location(unquoted(tree.start), readers.options(), position(tree));
    }

    /** Reads {@code @[namespace.]stage}, {@code @[namespace.]%table} or {@code @~}, and then any {@code /path}. */
    static StageCommand.Location location(String text, ParseOptions options, Position position) {
        if (!text.startsWith("@")) {
            throw position.error(
                    ErrorCode.SYNTAX, "A stage starts with @. To reach a URL, first CREATE STAGE with it.");
        }
        int percent = -1;
        int end = 0;
        for (boolean quoted = false; end < text.length() && (quoted || text.charAt(end) != '/'); end++) {
            quoted ^= text.charAt(end) == '"';
            percent = !quoted && text.charAt(end) == '%' ? end : percent;
        }
        String path = text.substring(end).replaceFirst("^/+", "");
        if (text.substring(1, end).equals("~")) {
            return new StageCommand.Location(StageCommand.Owner.USER, new QualifiedName(List.of("~"), position), path);
        } else if (percent < 0) {
            return new StageCommand.Location(
                    StageCommand.Owner.STAGE, Names.parse(text.substring(1, end), options), path);
        }
        String table = text.substring(1, percent) + text.substring(percent + 1, end);
        return new StageCommand.Location(StageCommand.Owner.TABLE, Names.parse(table, options), path);
    }

    private static String unquoted(Token token) {
        return token.getType() == SqlParser.STRING ? Literals.string(token) : token.getText();
    }
}
