package dev.firn.services.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.engine.load.LoadRequest;
import dev.firn.services.files.StoredOption;
import dev.firn.sql.command.Option;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options of COPY INTO a table. Of two with one name, the later counts. */
final class CopyOptions {
    private static final Pattern FIRST_ROWS = Pattern.compile("RETURN_(\\d{1,9})_ROWS");

    @Nullable
    StoredOption format;

    @Nullable
    List<String> files;

    @Nullable
    String pattern;

    boolean force;
    boolean purge;
    boolean truncates;
    boolean returnFailedOnly;
    long sizeLimit = Long.MAX_VALUE;
    ErrorPolicy onError = ErrorPolicy.ABORT;
    LoadRequest.Matching matching = LoadRequest.Matching.ALL_POSITIONS;
    // VALIDATION_MODE: one or neither of these.
    boolean listsErrors;
    OptionalInt previewRows = OptionalInt.empty();

    CopyOptions(List<Option> options) {
        options.forEach(this::take);
    }

    private void take(Option option) {
        switch (option.name()) {
            case "FILE_FORMAT" -> format = StoredOption.of(option);
            case "FILES" -> files = option.values();
            case "PATTERN" -> pattern = option.value();
            case "FORCE" -> force = option.flag();
            case "PURGE" -> purge = option.flag();
            case "TRUNCATECOLUMNS" -> truncates = option.flag();
            case "ENFORCE_LENGTH" -> truncates = !option.flag();
            case "RETURN_FAILED_ONLY" -> returnFailedOnly = option.flag();
            case "SIZE_LIMIT" -> sizeLimit = option.number();
            // Load history never expires, so no file's status is uncertain.
            case "LOAD_UNCERTAIN_FILES" -> option.flag();
            case "ON_ERROR" ->
                onError = ErrorPolicy.of(word(option))
                        .orElseThrow(() ->
                                invalid(option, "ABORT_STATEMENT, CONTINUE, SKIP_FILE, SKIP_FILE_n or 'SKIP_FILE_n%'"));
            case "MATCH_BY_COLUMN_NAME" ->
                matching = switch (word(option)) {
                    case "NONE" -> LoadRequest.Matching.ALL_POSITIONS;
                    case "CASE_SENSITIVE", "CASE_INSENSITIVE" -> LoadRequest.Matching.valueOf(word(option));
                    default -> throw invalid(option, "CASE_SENSITIVE, CASE_INSENSITIVE or NONE");
                };
            case "VALIDATION_MODE" -> takeValidation(option);
            default -> throw option.unsupported();
        }
    }

    private void takeValidation(Option option) {
        Matcher firstRows = FIRST_ROWS.matcher(word(option));
        if (firstRows.matches()) {
            previewRows = OptionalInt.of(Integer.parseInt(firstRows.group(1)));
        } else if (word(option).matches("RETURN_(ALL_)?ERRORS")) {
            listsErrors = true;
        } else {
            throw invalid(option, "RETURN_n_ROWS, RETURN_ERRORS or RETURN_ALL_ERRORS");
        }
    }

    boolean onlyValidates() {
        return listsErrors || previewRows.isPresent();
    }

    private static String word(Option option) {
        return option.value().toUpperCase(Locale.ROOT);
    }

    private static FirnException invalid(Option option, String allowed) {
        return option.position().error(ErrorCode.INVALID_VALUE, option.name() + " must be " + allowed + ".");
    }
}
