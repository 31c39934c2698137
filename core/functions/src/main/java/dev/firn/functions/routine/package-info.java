/** The calling convention between functions and their two callers: the loop compiler and the interpreter. */
@NullMarked
package dev.firn.functions.routine;

import org.jspecify.annotations.NullMarked;
