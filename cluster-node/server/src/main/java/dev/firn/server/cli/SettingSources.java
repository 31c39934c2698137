package dev.firn.server.cli;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** What a flag does not say may come from the environment, as {@code FIRN_QUERY_MEMORY}, or else the config file. */
final class SettingSources implements IDefaultValueProvider {
    static final String ADMIN_PASSWORD = "admin-password";
    static final String METADATA_PASSWORD = "metadata-password";

    private static final String CONFIG = "config";

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (argument instanceof OptionSpec option && !option.usageHelp() && !option.versionHelp()) {
            String name = option.longestName().substring("--".length());
            return name.equals(CONFIG) ? variable(name) : find(option.command(), name);
        }
        return null;
    }

    /** Secrets are found only this way. They have no flags, which every user of a machine can read. */
    static @Nullable String find(CommandSpec command, String name) {
        String value = variable(name);
        return value != null ? value : file(command).getProperty(name);
    }

    private static @Nullable String variable(String name) {
        String value = System.getenv("FIRN_" + name.toUpperCase(Locale.ROOT).replace('-', '_'));
        return value == null || value.isEmpty() ? null : value;
    }

    private static Properties file(CommandSpec command) {
        Object flag = command.findOption("--" + CONFIG).getValue();
        String path = flag != null ? flag.toString() : variable(CONFIG);
        Properties settings = new Properties();
        if (path == null) {
            return settings;
        }
        try (Reader text = Files.newBufferedReader(Path.of(path))) {
            settings.load(text);
        } catch (IOException | IllegalArgumentException failure) {
            throw new ParameterException(command.commandLine(), "Cannot read the config file " + path + ": " + failure);
        }
        for (String name : settings.stringPropertyNames()) {
            if (command.findOption("--" + name) == null
                    && !name.equals(ADMIN_PASSWORD)
                    && !name.equals(METADATA_PASSWORD)) {
                throw new ParameterException(command.commandLine(), path + " has an unknown setting '" + name + "'.");
            }
        }
        settings.replaceAll((_, value) -> value.toString().strip());
        settings.values().removeIf(""::equals);
        return settings;
    }
}
