/** Arithmetic on days, nanoseconds and time zones, which date and time functions are put together from. */
@NullMarked
package dev.firn.functions.calendar;

import org.jspecify.annotations.NullMarked;
