/** A warehouse's cache of chunks on a node's local disk. */
@NullMarked
package dev.firn.warehouse.cache;

import org.jspecify.annotations.NullMarked;
