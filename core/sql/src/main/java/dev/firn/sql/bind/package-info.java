/** Turns syntax trees into plans: looks names up, types expressions and checks the rules of SQL. */
@NullMarked
package dev.firn.sql.bind;

import org.jspecify.annotations.NullMarked;
