/** Matching text against patterns: LIKE and regular expressions. */
@NullMarked
package dev.firn.functions.pattern;

import org.jspecify.annotations.NullMarked;
