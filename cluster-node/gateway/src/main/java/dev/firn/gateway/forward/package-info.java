/** Passing a request on to the node that holds its session. */
@NullMarked
package dev.firn.gateway.forward;

import org.jspecify.annotations.NullMarked;
