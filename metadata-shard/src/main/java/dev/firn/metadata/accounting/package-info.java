/** Who pays for each file, and what a drop would free. */
@NullMarked
package dev.firn.metadata.accounting;

import org.jspecify.annotations.NullMarked;
