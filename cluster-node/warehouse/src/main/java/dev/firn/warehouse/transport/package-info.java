/** Carries bytes between nodes over Aeron, sealed with each query's own key. */
@NullMarked
package dev.firn.warehouse.transport;

import org.jspecify.annotations.NullMarked;
