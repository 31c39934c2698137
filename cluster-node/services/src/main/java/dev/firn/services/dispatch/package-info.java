/** The life of sessions and statements, and the way from a statement to the class that carries it out. */
@NullMarked
package dev.firn.services.dispatch;

import org.jspecify.annotations.NullMarked;
