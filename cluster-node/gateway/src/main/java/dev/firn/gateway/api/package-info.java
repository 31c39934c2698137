/** Snowflake's SQL API v2: statements over plain HTTP, with no driver and no session. */
@NullMarked
package dev.firn.gateway.api;

import org.jspecify.annotations.NullMarked;
