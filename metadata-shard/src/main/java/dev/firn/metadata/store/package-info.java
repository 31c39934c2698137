/** The metadata store: a SQL database that holds the truth about everything but the data itself. */
@NullMarked
package dev.firn.metadata.store;

import org.jspecify.annotations.NullMarked;
