/** Keys of any type: numbering the distinct ones, hashing them, and partitioning rows by them. */
@NullMarked
package dev.firn.engine.hash;

import org.jspecify.annotations.NullMarked;
