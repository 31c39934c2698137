/** Tools that start a node as a process of its own and drive it through JDBC. */
@NullMarked
package dev.firn.ops;

import org.jspecify.annotations.NullMarked;
