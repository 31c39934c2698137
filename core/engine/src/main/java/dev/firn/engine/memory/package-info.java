/** One memory budget for the node, from which operators reserve what they hold. */
@NullMarked
package dev.firn.engine.memory;

import org.jspecify.annotations.NullMarked;
