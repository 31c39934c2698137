/** Plans and expressions as text for people. */
@NullMarked
package dev.firn.sql.explain;

import org.jspecify.annotations.NullMarked;
