/** From a bound plan to its rows: optimise, prune, and run in the warehouse. */
@NullMarked
package dev.firn.services.query;

import org.jspecify.annotations.NullMarked;
