/** Tests with the tools that stand on the JDBC driver. */
@NullMarked
package dev.firn.server.clients;

import org.jspecify.annotations.NullMarked;
