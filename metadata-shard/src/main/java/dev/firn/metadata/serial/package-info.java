/** How records are written into actor messages and into the metadata store. */
@NullMarked
package dev.firn.metadata.serial;

import org.jspecify.annotations.NullMarked;
