/** Shares a scan's partitions out among a team's nodes. */
@NullMarked
package dev.firn.warehouse.share;

import org.jspecify.annotations.NullMarked;
