/** What the optimiser knows about tables, and its estimates of the rows that a plan gives. */
@NullMarked
package dev.firn.sql.statistics;

import org.jspecify.annotations.NullMarked;
