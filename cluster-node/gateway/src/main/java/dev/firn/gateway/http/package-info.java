/** Requests, responses and routing, and the JSON envelope of Snowflake's replies. */
@NullMarked
package dev.firn.gateway.http;

import org.jspecify.annotations.NullMarked;
