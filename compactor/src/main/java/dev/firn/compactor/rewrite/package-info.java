/** The one way in which a table's rows are stored anew: a policy picks partitions, and the engine rewrites them. */
@NullMarked
package dev.firn.compactor.rewrite;

import org.jspecify.annotations.NullMarked;
