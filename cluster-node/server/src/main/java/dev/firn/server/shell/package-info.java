/** The SQL shell, a client of Snowflake's JDBC driver like any other. */
@NullMarked
package dev.firn.server.shell;

import org.jspecify.annotations.NullMarked;
