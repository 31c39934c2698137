/** SNOWFLAKE_SAMPLE_DATA: TPC-H tables that are generated when they are first read. */
@NullMarked
package dev.firn.services.sample;

import org.jspecify.annotations.NullMarked;
