/** Submitting, following and cancelling statements, and the replies that carry their outcomes. */
@NullMarked
package dev.firn.gateway.query;

import org.jspecify.annotations.NullMarked;
