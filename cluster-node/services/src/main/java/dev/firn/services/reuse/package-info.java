/** The result cache. */
@NullMarked
package dev.firn.services.reuse;

import org.jspecify.annotations.NullMarked;
