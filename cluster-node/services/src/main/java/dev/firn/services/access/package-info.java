/** Who may do what: privileges, grants and the rights of a set of roles. */
@NullMarked
package dev.firn.services.access;

import org.jspecify.annotations.NullMarked;
