package dev.firn.services.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.history.TrackedExecution;
import dev.firn.services.result.Report;
import dev.firn.services.stage.StagedFile;
import dev.firn.services.stage.Stages;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.StageCommand;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** PUT, LIST and REMOVE. */
public final class StageCommands {
    private static final int DEFAULT_PARALLEL = 4;
    private static final int MOST_PARALLEL = 99;

    private StageCommands() {}

    /** Has no effect of its own: drivers may repeat it for each file. */
    public static Outcome put(StatementContext context, StageCommand.Put put) {
        boolean autoCompress = true;
        boolean overwrite = false;
        String compression = "auto_detect";
        int parallel = DEFAULT_PARALLEL;
        for (Option option : put.options()) {
            switch (option.name()) {
                case "AUTO_COMPRESS" -> autoCompress = option.flag();
                case "OVERWRITE" -> overwrite = option.flag();
                case "SOURCE_COMPRESSION" -> compression = option.value().toLowerCase(Locale.ROOT);
                case "PARALLEL" -> parallel = Math.clamp(option.number(), 1, MOST_PARALLEL);
                default -> throw option.unsupported();
            }
        }
        Stages.Folder folder =
                new Stages.Folder(stageOf(context, put.target()), put.target().path());
        return new Outcome.Upload(put.localPath(), folder.location(), autoCompress, compression, overwrite, parallel);
    }

    public static Outcome list(StatementContext context, StageCommand.ListFiles list) {
        return new Report<StagedFile>()
                .text("name", StagedFile::name)
                .number("size", StagedFile::size)
                .text("md5", StagedFile::checksum)
                .text(
                        "last_modified",
                        file -> DateTimeFormatter.RFC_1123_DATE_TIME.format(
                                file.modified().atZone(ZoneOffset.UTC)))
                .outcome(StatementKind.LIST, files(context, list.location(), list.options()));
    }

    public static Outcome remove(StatementContext context, StageCommand.Remove remove) {
        List<StagedFile> files = files(context, remove.location(), remove.options());
        files.forEach(file -> context.node().stages().remove(stageOf(context, remove.location()), file));
        return new Report<StagedFile>()
                .text("name", StagedFile::name)
                .fixed("result", "removed")
                .outcome(StatementKind.REMOVE, files);
    }

    static long stageOf(StatementContext context, StageCommand.Location location) {
        return context.names().get(ObjectKind.TABLE, location.table()).id();
    }

    /** The files under a location that match the options, of which PATTERN is the only one. */
    static List<StagedFile> files(StatementContext context, StageCommand.Location location, List<Option> options) {
        Stream<StagedFile> files = context.node().stages().list(stageOf(context, location), location.path()).stream();
        for (Option option : options) {
            Pattern pattern = pattern(option);
            files = files.filter(file -> pattern.matcher(new Watched(file.name(), context.execution()))
                    .matches());
        }
        return files.toList();
    }

    private static Pattern pattern(Option option) {
        if (!option.name().equals("PATTERN")) {
            throw option.unsupported();
        }
        try {
            return Pattern.compile(option.value());
        } catch (PatternSyntaxException e) {
            throw option.position().error(ErrorCode.BAD_REGULAR_EXPRESSION, "Invalid PATTERN: " + e.getDescription());
        }
    }

    /** Lets a cancellation or a timeout stop a pattern that backtracks without end. */
    private record Watched(String text, TrackedExecution execution) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            execution.checkCancelled();
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
