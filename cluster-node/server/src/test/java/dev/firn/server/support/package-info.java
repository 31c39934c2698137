/** Nodes for tests to connect to. */
@NullMarked
package dev.firn.server.support;

import org.jspecify.annotations.NullMarked;
