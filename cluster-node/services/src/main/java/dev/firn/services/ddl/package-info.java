/** Statements that create, alter and drop objects. */
@NullMarked
package dev.firn.services.ddl;

import org.jspecify.annotations.NullMarked;
