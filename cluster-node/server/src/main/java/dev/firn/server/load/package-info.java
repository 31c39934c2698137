/** {@code firn load}: from local files to a typed table, as a client. */
@NullMarked
package dev.firn.server.load;

import org.jspecify.annotations.NullMarked;
