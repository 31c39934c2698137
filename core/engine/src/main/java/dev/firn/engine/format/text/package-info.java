/** What CSV and JSON have in common: compression, character sets, chunks, and values that are written as text. */
@NullMarked
package dev.firn.engine.format.text;

import org.jspecify.annotations.NullMarked;
