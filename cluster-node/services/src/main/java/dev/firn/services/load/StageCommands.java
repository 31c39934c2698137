package dev.firn.services.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.load.InputFile;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.files.Stage;
import dev.firn.services.files.StageResolver;
import dev.firn.services.result.Report;
import dev.firn.services.stage.StageFiles;
import dev.firn.services.stage.Stages;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.StageCommand;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** PUT, GET, LIST and REMOVE. */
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
        Stages.Folder folder = new Stages.Folder(
                internalStage(context, put.target(), StageResolver.Use.WRITE)
                        .owner()
                        .id(),
                StageFiles.checked(put.target().path()));
        return new Outcome.Upload(put.localPath(), folder.location(), autoCompress, compression, overwrite, parallel);
    }

    public static Outcome get(StatementContext context, StageCommand.Get get) {
        Stage stage = internalStage(context, get.source(), StageResolver.Use.READ);
        int parallel = DEFAULT_PARALLEL;
        List<Option> selection = new ArrayList<>();
        for (Option option : get.options()) {
            if (option.name().equals("PARALLEL")) {
                parallel = Math.clamp(option.number(), 1, MOST_PARALLEL);
            } else {
                selection.add(option);
            }
        }
        // Drivers put every file straight into the local folder, where two of one name would overwrite each other.
        Map<String, InputFile> byName = new TreeMap<>();
        for (InputFile file : files(stage, get.source(), selection)) {
            InputFile namesake = byName.put(file.name().substring(file.name().lastIndexOf('/') + 1), file);
            if (namesake != null) {
                throw ErrorCode.BAD_ARGUMENT.error("'" + namesake.name() + "' and '" + file.name()
                        + "' would become the same local file. GET each folder of the stage on its own.");
            }
        }
        return new Outcome.Download(get.localFolder(), byName, parallel);
    }

    static Stage internalStage(StatementContext context, StageCommand.Location location, StageResolver.Use use) {
        Stage stage = new StageResolver(context).stage(location, use);
        if (stage.url() != null) {
            throw ErrorCode.UNSUPPORTED.error(
                    "PUT and GET do not work on an external stage. Its files are at " + stage.url());
        }
        return stage;
    }

    public static Outcome list(StatementContext context, StageCommand.ListFiles list) {
        Stage stage = new StageResolver(context).stage(list.location(), StageResolver.Use.READ);
        return new Report<InputFile>()
                .text("name", file -> stage.prefix() + file.name())
                .number("size", InputFile::size)
                .text("md5", InputFile::checksum)
                .text(
                        "last_modified",
                        file -> DateTimeFormatter.RFC_1123_DATE_TIME.format(
                                file.modified().atZone(ZoneOffset.UTC)))
                .outcome(StatementKind.LIST, files(stage, list.location(), list.options()));
    }

    public static Outcome remove(StatementContext context, StageCommand.Remove remove) {
        Stage stage = new StageResolver(context).stage(remove.location(), StageResolver.Use.WRITE);
        List<InputFile> files = files(stage, remove.location(), remove.options());
        files.forEach(stage.files()::remove);
        return new Report<InputFile>()
                .text("name", file -> stage.prefix() + file.name())
                .fixed("result", "removed")
                .outcome(StatementKind.REMOVE, files);
    }

    /** The files under a location that match the options, of which PATTERN is the only one. */
    static List<InputFile> files(Stage stage, StageCommand.Location location, List<Option> options) {
        String pattern = null;
        for (Option option : options) {
            if (!option.name().equals("PATTERN")) {
                throw option.unsupported();
            }
            pattern = option.value();
        }
        return stage.select(location.path(), null, pattern);
    }
}
