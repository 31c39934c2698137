/** Window functions, computed over whole partitions as a sort gives them. */
@NullMarked
package dev.firn.engine.window;

import org.jspecify.annotations.NullMarked;
