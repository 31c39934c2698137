/** What the binder asks of the world outside a statement. */
@NullMarked
package dev.firn.sql.catalog;

import org.jspecify.annotations.NullMarked;
