/** What the binder keeps while it works: the names in view, and the values that a plan has yet to compute. */
@NullMarked
package dev.firn.sql.bind.scope;

import org.jspecify.annotations.NullMarked;
