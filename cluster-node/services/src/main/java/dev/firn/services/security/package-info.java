/** Who may log in. */
@NullMarked
package dev.firn.services.security;

import org.jspecify.annotations.NullMarked;
