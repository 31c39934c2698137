/** The session parameters that change what an expression means. */
@NullMarked
package dev.firn.functions.session;

import org.jspecify.annotations.NullMarked;
