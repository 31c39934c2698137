/** Compares Firn's answers with DuckDB's on generated queries, and with SQLite's on its published corpus. */
@NullMarked
package dev.firn.server.differential;

import org.jspecify.annotations.NullMarked;
