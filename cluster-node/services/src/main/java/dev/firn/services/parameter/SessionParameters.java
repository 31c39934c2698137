package dev.firn.services.parameter;

import dev.firn.services.parameter.Parameter.Scope;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The session parameters in force: the session's own over the account's over the defaults. Immutable. */
public final class SessionParameters {
    private final Map<String, String> account;
    private final Map<String, String> own;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, Object> typed = new HashMap<>();

    /** {@code account} is the account's properties when the session began. */
    public SessionParameters(Map<String, String> account) {
        this(account, Map.of());
    }

    private SessionParameters(Map<String, String> account, Map<String, String> own) {
        this.account = account;
        this.own = own;
        for (Parameter parameter : Parameters.all()) {
            if (parameter.scope() == Scope.SESSION) {
                String name = parameter.name();
                String value = own.getOrDefault(name, account.getOrDefault(name, parameter.defaultValue()));
                values.put(name, value);
                typed.put(name, parameter.typed(value));
            }
        }
    }

    /** Sets a parameter, or unsets it for a null value. */
    public SessionParameters with(Parameter parameter, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(own);
        changed.compute(parameter.name(), (_, _) -> value == null ? null : parameter.validate(value));
        return new SessionParameters(account, changed);
    }

    /** Drivers send settings of their own among the parameters, so unknown names are passed over. */
    public SessionParameters withKnown(Map<String, String> fromDriver) {
        SessionParameters result = this;
        for (Map.Entry<String, String> entry : fromDriver.entrySet()) {
            Optional<Parameter> known = Parameters.find(entry.getKey()).filter(found -> found.scope() == Scope.SESSION);
            if (known.isPresent()) {
                result = result.with(known.get(), entry.getValue());
            }
        }
        return result;
    }

    public String text(Parameter parameter) {
        return Objects.requireNonNull(values.get(parameter.name()));
    }

    public boolean flag(Parameter parameter) {
        return Boolean.parseBoolean(text(parameter));
    }

    public long number(Parameter parameter) {
        return Long.parseLong(text(parameter));
    }

    /** Where the value comes from, as SHOW PARAMETERS says it. */
    public String level(Parameter parameter) {
        return own.containsKey(parameter.name()) ? "SESSION" : account.containsKey(parameter.name()) ? "ACCOUNT" : "";
    }

    public Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }

    public Map<String, Object> typedValues() {
        return Collections.unmodifiableMap(typed);
    }
}
