/** Sessions, statements, system views and query history. */
@NullMarked
package dev.firn.services;

import org.jspecify.annotations.NullMarked;
