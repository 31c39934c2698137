/** The file formats that Firn loads and unloads. */
@NullMarked
package dev.firn.engine.format;

import org.jspecify.annotations.NullMarked;
