/** The background actors that look after storage. */
@NullMarked
package dev.firn.compactor;

import org.jspecify.annotations.NullMarked;
