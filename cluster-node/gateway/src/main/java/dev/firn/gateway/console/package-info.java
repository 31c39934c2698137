/** The web console's files. Its pages log in and run SQL as any client does, so it has no endpoints of its own. */
@NullMarked
package dev.firn.gateway.console;

import org.jspecify.annotations.NullMarked;
