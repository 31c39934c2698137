/** PUT: telling a driver where to send its files, and receiving them. */
@NullMarked
package dev.firn.gateway.stage;

import org.jspecify.annotations.NullMarked;
