/** Moves filters towards the scans, and derives further ones on the way. */
@NullMarked
package dev.firn.sql.rewrite.filter;

import org.jspecify.annotations.NullMarked;
