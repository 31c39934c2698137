/** The commands behind {@code bin/firn}. */
@NullMarked
package dev.firn.server.cli;

import org.jspecify.annotations.NullMarked;
