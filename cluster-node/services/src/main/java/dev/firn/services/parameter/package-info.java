/** The parameters of the account, of sessions and of objects: their names, defaults and valid values. */
@NullMarked
package dev.firn.services.parameter;

import org.jspecify.annotations.NullMarked;
