/** How a family declares its functions, and how a call is matched to a declaration. */
@NullMarked
package dev.firn.functions.signature;

import org.jspecify.annotations.NullMarked;
