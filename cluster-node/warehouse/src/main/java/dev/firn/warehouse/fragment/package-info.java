/** A piece of a plan for a compute node, and what comes of it, as plain data. */
@NullMarked
package dev.firn.warehouse.fragment;

import org.jspecify.annotations.NullMarked;
