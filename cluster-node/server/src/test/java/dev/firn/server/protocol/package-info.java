/** The wire protocol, through the official driver and, where it cannot reach, through plain HTTP. */
@NullMarked
package dev.firn.server.protocol;

import org.jspecify.annotations.NullMarked;
