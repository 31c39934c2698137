/** What CREATE and ALTER keep in the properties of catalog objects and columns. */
@NullMarked
package dev.firn.services.definition;

import org.jspecify.annotations.NullMarked;
