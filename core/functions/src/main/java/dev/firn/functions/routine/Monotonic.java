package dev.firn.functions.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A range rule: with the other arguments fixed, the result never changes direction as one argument grows, so its
 * extremes lie at the corners of the arguments' ranges.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Monotonic {
    /** The positions of the arguments for which that holds. The rest must be constant for the rule to apply. */
    int[] value() default 0;
}
