/** Where staged files lie: in the object store, or in a folder or bucket that the operator allows. */
@NullMarked
package dev.firn.services.stage;

import org.jspecify.annotations.NullMarked;
