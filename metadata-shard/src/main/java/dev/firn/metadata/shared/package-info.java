/** What nodes share through the metadata store without making commits: warehouses' running time and cached results. */
@NullMarked
package dev.firn.metadata.shared;

import org.jspecify.annotations.NullMarked;
