package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import java.util.regex.Pattern;

/** The letters that say how to match. */
public record RegexOptions(int flags, boolean extractsGroup) {
    public static RegexOptions of(Bytes parameters) {
        String letters = parameters.toString();
        int flags = Pattern.UNIX_LINES | Pattern.UNICODE_CASE;
        for (int index = 0; index < letters.length(); index++) {
            flags = switch (letters.charAt(index)) {
                case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
                case 'i' -> flags | Pattern.CASE_INSENSITIVE;
                case 'm' -> flags | Pattern.MULTILINE;
                case 's' -> flags | Pattern.DOTALL;
                case 'e' -> flags;
                default -> throw Regex.invalid("parameters", "'" + parameters.excerpt() + "'. Use c, i, m, e and s");
            };
        }
        return new RegexOptions(flags, letters.contains("e"));
    }
}
