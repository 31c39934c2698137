package dev.firn.functions.signature;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a SQL function, on one of:
 *
 * <ul>
 *   <li>a routine's method, or an aggregate's class, which receives the converted arguments;
 *   <li>a resolver, {@code public static Expr name(Invocation call)}, when the types depend on the arguments or the
 *       function expands into other expressions. Its signature may leave out the result.
 * </ul>
 *
 * <p>A signature reads {@code SUBSTR|SUBSTRING(VARCHAR, start INTEGER, length INTEGER = 100) -> VARCHAR}. A parameter
 * has a lower-case name, a type, or both. Its argument is converted implicitly; with no type it is left as it is.
 *
 * <ul>
 *   <li>{@code NUMBER} and {@code TIMESTAMP} keep the argument's scale and kind, {@code INTEGER} rounds, and {@code
 *       PART} is a date part, which may be written without quotes. {@code ELEMENT} casts any type to VARIANT.
 *   <li>{@code = 1}, {@code = 'a'}, {@code = TRUE} or {@code = NULL} gives a default. For resolvers, a trailing
 *       {@code ?} makes it optional. A trailing {@code ...} takes one or more, and {@code ?...} any number.
 *   <li>{@code @WEEK_START} passes that session setting, and takes no SQL argument.
 *   <li>The result is a type such as {@code NUMBER(18,0)}, or {@code $1} for that of the first argument.
 * </ul>
 *
 * Of several signatures with one name, the one that needs the least conversion wins. The class must be listed in
 * {@code Families}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Repeatable(SqlFunction.Several.class)
public @interface SqlFunction {
    String value();

    /** One sentence for the manual. Only one signature of a name needs it. */
    String doc() default "";

    /** Holds repeated declarations. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.TYPE})
    @interface Several {
        SqlFunction[] value();
    }
}
