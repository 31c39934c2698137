/** Tells the binder what a statement's names stand for. */
@NullMarked
package dev.firn.services.resolve;

import org.jspecify.annotations.NullMarked;
