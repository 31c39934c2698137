/** The compute-node actor and the work that it starts. */
@NullMarked
package dev.firn.warehouse.node;

import org.jspecify.annotations.NullMarked;
