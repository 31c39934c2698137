/** Statements about the session and its transaction. */
@NullMarked
package dev.firn.services.control;

import org.jspecify.annotations.NullMarked;
