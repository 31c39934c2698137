/** The syntax tree of commands: every statement that is neither a query nor a change to rows. */
@NullMarked
package dev.firn.sql.command;

import org.jspecify.annotations.NullMarked;
