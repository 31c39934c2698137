/** Statements that are running or have run: their progress, their record and their results. */
@NullMarked
package dev.firn.services.history;

import org.jspecify.annotations.NullMarked;
