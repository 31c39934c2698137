/** The statements on staged files: PUT, LIST, REMOVE, and COPY in both directions. */
@NullMarked
package dev.firn.services.load;

import org.jspecify.annotations.NullMarked;
