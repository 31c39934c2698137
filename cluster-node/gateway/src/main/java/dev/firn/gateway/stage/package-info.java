/** PUT and GET: telling a driver where to send or fetch its files, and moving them. */
@NullMarked
package dev.firn.gateway.stage;

import org.jspecify.annotations.NullMarked;
