/** GROUP BY, and the states of aggregates. */
@NullMarked
package dev.firn.engine.aggregate;

import org.jspecify.annotations.NullMarked;
