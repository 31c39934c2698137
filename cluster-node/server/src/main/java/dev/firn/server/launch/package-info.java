/** Several nodes as processes on this machine. */
@NullMarked
package dev.firn.server.launch;

import org.jspecify.annotations.NullMarked;
