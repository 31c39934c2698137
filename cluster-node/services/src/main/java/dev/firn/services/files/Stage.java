package dev.firn.services.files;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.StageAddress;
import dev.firn.functions.regex.Regex;
import dev.firn.functions.regex.RegexFunctions;
import dev.firn.functions.regex.RegexOptions;
import dev.firn.functions.registry.NearNames;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.stage.StageFiles;
import dev.firn.services.stage.Stages;
import dev.firn.sql.command.Option;
import dev.firn.sql.syntax.Position;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stage that a statement may use.
 *
 * @param owner the table, user or stage object
 */
public record Stage(CatalogObject owner, StageAddress address, StageFiles files) {
    /** Null for an internal stage. */
    public @Nullable String url() {
        return address.url();
    }
    /** What stands before a file's path in results. */
    public String prefix() {
        return url() != null
                ? url()
                : owner.kind() == ObjectKind.STAGE ? owner.name().toLowerCase(Locale.ROOT) + "/" : "";
    }

    /** Tells a file from all others in a table's load history, whatever its stage is called. */
    public String identity(InputFile file) {
        return (url() != null ? url() : owner.id() + "/") + file.name();
    }

    /** The options that COPY uses unless it has its own. */
    public List<Option> copyOptions() {
        return StoredOption.in(owner.properties(), StoredOption.COPY_OPTIONS).stream()
                .flatMap(stored -> stored.nested().entrySet().stream())
                .map(entry -> new Option(entry.getKey(), entry.getValue(), List.of(), Position.START))
                .toList();
    }

    /** The files under a path: those that are named if any are, or else those that match any pattern. */
    public List<InputFile> select(String path, @Nullable List<String> names, @Nullable String pattern) {
        List<InputFile> all = files.list(StageFiles.checked(path));
        if (names == null) {
            Regex regex = pattern == null ? null : Regex.of(Bytes.of(pattern));
            RegexOptions options = RegexOptions.of(Bytes.EMPTY);
            return all.stream()
                    .filter(file -> regex == null
                            || Stream.of(file.name(), prefix() + file.name())
                                    .anyMatch(name -> RegexFunctions.matches(Bytes.of(name), regex, options)))
                    .toList();
        }
        Map<String, InputFile> byName = all.stream().collect(Collectors.toMap(InputFile::name, file -> file));
        String folder = new Stages.Folder(owner.id(), path).path();
        return names.stream()
                .map(name -> folder + name.replaceFirst("^/+", ""))
                .distinct()
                .map(name -> Optional.ofNullable(byName.get(name))
                        .orElseThrow(() -> ErrorCode.OBJECT_NOT_FOUND.error(
                                "Remote file '" + name + "' was not found." + NearNames.hint(name, byName.keySet()))))
                .toList();
    }
}
