/** Turns a small tree of method calls into the bytecode of one loop over rows. It knows nothing of SQL. */
@NullMarked
package dev.firn.engine.codegen;

import org.jspecify.annotations.NullMarked;
