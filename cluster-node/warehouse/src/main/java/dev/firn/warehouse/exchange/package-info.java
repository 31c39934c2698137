/** How rows and other bulk data pass between a statement and its fragments, outside actor messages. */
@NullMarked
package dev.firn.warehouse.exchange;

import org.jspecify.annotations.NullMarked;
