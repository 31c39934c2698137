/** The optimiser: the rewrites that turn a bound plan into the one that runs, one to a file. */
@NullMarked
package dev.firn.sql.rewrite;

import org.jspecify.annotations.NullMarked;
