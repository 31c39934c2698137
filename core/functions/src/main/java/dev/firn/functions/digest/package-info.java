/** Hashes, checksums, text encodings of bytes, and compression. */
@NullMarked
package dev.firn.functions.digest;

import org.jspecify.annotations.NullMarked;
