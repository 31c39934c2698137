/** What can be known of an expression without running it. It serves pruning, and proves where 64 bits suffice. */
@NullMarked
package dev.firn.functions.range;

import org.jspecify.annotations.NullMarked;
