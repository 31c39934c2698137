/** What a node tells Prometheus. Labels come from short fixed lists, never from SQL, names or data. */
@NullMarked
package dev.firn.services.monitor;

import org.jspecify.annotations.NullMarked;
