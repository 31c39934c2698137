/** A node in a process of its own, and the little JDBC and file handling that its clients share. */
@NullMarked
package dev.firn.ops.node;

import org.jspecify.annotations.NullMarked;
