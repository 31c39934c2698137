/** Warehouses as users see them: their settings, their nodes, their queues, and when they run. */
@NullMarked
package dev.firn.services.compute;

import org.jspecify.annotations.NullMarked;
