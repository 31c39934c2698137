/** Rules that make groupings cheaper. */
@NullMarked
package dev.firn.sql.rewrite.aggregate;

import org.jspecify.annotations.NullMarked;
