/** The HTTP server that Snowflake's clients talk to. */
@NullMarked
package dev.firn.gateway;

import org.jspecify.annotations.NullMarked;
