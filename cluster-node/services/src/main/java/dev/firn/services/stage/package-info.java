/** Files that clients have uploaded, waiting to be loaded. */
@NullMarked
package dev.firn.services.stage;

import org.jspecify.annotations.NullMarked;
