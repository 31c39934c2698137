package dev.firn.columnar.error;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An error for the user. It carries no stack trace: TRY_ functions may raise one for every row. */
public final class FirnException extends RuntimeException {
    private final ErrorCode code;

    FirnException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause, true, false);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
