/** Firn and DuckDB in turn, on the same files, both through JDBC. */
@NullMarked
package dev.firn.ops.bench;

import org.jspecify.annotations.NullMarked;
