/** Logging in and out, and the tokens that stand for a session. */
@NullMarked
package dev.firn.gateway.session;

import org.jspecify.annotations.NullMarked;
