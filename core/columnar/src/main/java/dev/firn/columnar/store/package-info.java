/** Where immutable files live. */
@NullMarked
package dev.firn.columnar.store;

import org.jspecify.annotations.NullMarked;
