/** Runs the SQL scripts under {@code src/test/sql}. docs/contributing.md describes their format. */
@NullMarked
package dev.firn.server.script;

import org.jspecify.annotations.NullMarked;
