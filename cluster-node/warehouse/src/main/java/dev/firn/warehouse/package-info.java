/** A warehouse: the compute nodes that run a statement's plan. */
@NullMarked
package dev.firn.warehouse;

import org.jspecify.annotations.NullMarked;
