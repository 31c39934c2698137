/** Date and time functions. */
@NullMarked
package dev.firn.functions.datetime;

import org.jspecify.annotations.NullMarked;
