/** Membership of the Pekko cluster: joining, leaving, and what happens when it splits. */
@NullMarked
package dev.firn.server.cluster;

import org.jspecify.annotations.NullMarked;
