/** The record of past statements: who ran them, and what they did to tables. */
@NullMarked
package dev.firn.metadata.history;

import org.jspecify.annotations.NullMarked;
