/** SHOW and DESCRIBE. Drivers read many of their columns by position, so the order is Snowflake's. */
@NullMarked
package dev.firn.services.show;

import org.jspecify.annotations.NullMarked;
