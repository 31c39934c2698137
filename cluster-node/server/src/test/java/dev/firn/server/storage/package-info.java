/** Ageing, verification, backup and old data folders, on nodes of their own. */
@NullMarked
package dev.firn.server.storage;

import org.jspecify.annotations.NullMarked;
