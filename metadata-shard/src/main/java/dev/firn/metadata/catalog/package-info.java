/** Databases, schemas, tables and the other named objects, as they stood at any commit. No I/O. */
@NullMarked
package dev.firn.metadata.catalog;

import org.jspecify.annotations.NullMarked;
