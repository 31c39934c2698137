package dev.firn.server.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads sizes such as {@code 512m} and {@code 2GB}. */
final class ByteSize implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([kmgt])i?b?");

    @Override
    public Long convert(String text) {
        Matcher match = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        if (!match.matches()) {
            throw new TypeConversionException("'" + text + "' is not a size such as 512m or 2g");
        }
        return (long) (Double.parseDouble(match.group(1)) * (1L << (10 * ("kmgt".indexOf(match.group(2)) + 1))));
    }
}
