/** One node: its data folder, its settings, and its parts wired together. */
@NullMarked
package dev.firn.server.node;

import org.jspecify.annotations.NullMarked;
