/** How rows pass between nodes, and to and from their statement, outside actor messages. */
@NullMarked
package dev.firn.warehouse.exchange;

import org.jspecify.annotations.NullMarked;
