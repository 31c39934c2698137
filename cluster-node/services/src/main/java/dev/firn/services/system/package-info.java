/** The views and functions through which SQL looks at Firn itself. */
@NullMarked
package dev.firn.services.system;

import org.jspecify.annotations.NullMarked;
