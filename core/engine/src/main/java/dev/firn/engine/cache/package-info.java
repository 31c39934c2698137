/** A node's way to stored files, and what it keeps of them. */
@NullMarked
package dev.firn.engine.cache;

import org.jspecify.annotations.NullMarked;
