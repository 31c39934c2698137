/** Aggregates that describe a distribution: spread, shape, correlation and percentiles. */
@NullMarked
package dev.firn.functions.statistics;

import org.jspecify.annotations.NullMarked;
