/** The way in to the catalog, tables' partitions, commits and storage accounting. */
@NullMarked
package dev.firn.metadata;

import org.jspecify.annotations.NullMarked;
