/** JSON, read and written. */
@NullMarked
package dev.firn.engine.format.json;

import org.jspecify.annotations.NullMarked;
