/** The members of the cluster, and what their services ask of one another. */
@NullMarked
package dev.firn.services.cluster;

import org.jspecify.annotations.NullMarked;
