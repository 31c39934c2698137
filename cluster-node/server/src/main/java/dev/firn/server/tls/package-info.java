/** Keys and certificates, for clients and for the members of a cluster. */
@NullMarked
package dev.firn.server.tls;

import org.jspecify.annotations.NullMarked;
