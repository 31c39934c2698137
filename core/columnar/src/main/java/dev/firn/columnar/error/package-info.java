/** The errors that users see, with Snowflake's codes. */
@NullMarked
package dev.firn.columnar.error;

import org.jspecify.annotations.NullMarked;
