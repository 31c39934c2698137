/** Regular expressions, matched on UTF-8 where it lies, in time that grows no faster than the text. */
@NullMarked
package dev.firn.functions.regex;

import org.jspecify.annotations.NullMarked;
