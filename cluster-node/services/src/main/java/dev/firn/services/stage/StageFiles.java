package dev.firn.services.stage;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.StagedFile;
import dev.firn.engine.unload.OutputFile;
import java.util.List;
import java.util.stream.Stream;

/** The files of one stage. Their names are paths within it. */
public interface StageFiles {
    int LONGEST_NAME = 1024;

    /** The files whose paths start with the prefix, by name. */
    List<InputFile> list(String prefix);

    /** A file that {@link #list} gave, on this node or another. */
    InputFile open(StagedFile file);

    /** Takes a file that {@link #list} gave. */
    void remove(InputFile file);

    /** Begins a file, which will replace any of that name. */
    OutputFile create(String name);

    /** The path, unless it could lead anywhere but down. */
    static String checked(String path) {
        if (path.length() > LONGEST_NAME) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A staged file's path can have at most " + LONGEST_NAME + " characters.");
        } else if (path.startsWith("/")
                || path.indexOf(0) >= 0
                || Stream.of(path.split("[/\\\\]", -1)).anyMatch(".."::equals)) {
            throw ErrorCode.BAD_ARGUMENT.error("The path '" + path + "' would leave its stage.");
        }
        return path;
    }
}
