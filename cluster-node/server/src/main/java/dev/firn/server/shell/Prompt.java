package dev.firn.server.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive loop: line editing, history, and statements over several lines. */
record Prompt(Shell shell, Connection connection) {
    private static final Pattern QUIT = Pattern.compile("(?i)\\s*[!.\\\\]?(quit|exit|q)\\s*;?\\s*");
    private static final Pattern HELP = Pattern.compile("(?i)\\s*[!.\\\\]?(help|\\?)\\s*;?\\s*");
    private static final String KEYS =
            "End a statement with a semicolon. Ctrl-C cancels, Ctrl-R searches, Ctrl-D quits.";

    void run(String place) throws IOException, SQLException {
        try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
            terminal.handle(Terminal.Signal.INT, _ -> shell.cancel());
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(Prompt::parse)
                    .variable(LineReader.HISTORY_FILE, historyFile())
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                    .build();
            System.out.println("Firn at " + place + "\n" + KEYS);
            for (String text = read(reader); !QUIT.matcher(text).matches(); text = read(reader)) {
                if (HELP.matcher(text).matches()) {
                    System.out.println(KEYS + "\nTo look around: SHOW DATABASES; SHOW TABLES; DESCRIBE TABLE name;");
                } else {
                    shell.runAll(text);
                }
            }
        }
    }

    private String read(LineReader reader) throws SQLException {
        String context = Stream.of(connection.getCatalog(), connection.getSchema())
                .filter(name -> name != null && !name.isEmpty())
                .collect(Collectors.joining("."));
        try {
            return reader.readLine((context.isEmpty()
                            ? "firn"
                            : TablePrinter.printable(context).replace("%", "%%")) + "> ");
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException _) {
            return "quit";
        }
    }

    private static ParsedLine parse(String text, int cursor, Parser.ParseContext context) {
        boolean command = QUIT.matcher(text).matches() || HELP.matcher(text).matches();
        if (context == Parser.ParseContext.ACCEPT_LINE
                && !command
                && !Statements.split(text).finished()) {
            throw new EOFError(-1, -1, "unfinished statement");
        }
        return new DefaultParser().escapeChars(null).parse(text, cursor, Parser.ParseContext.COMPLETE);
    }

    /** Statements can hold private data, so the folder is its owner's alone. */
    private static Path historyFile() throws IOException {
        Path folder = Path.of(System.getProperty("user.home"), ".firn");
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        return folder.resolve("history");
    }
}
