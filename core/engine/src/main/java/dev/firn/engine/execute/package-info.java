/** Turns a plan into pipelines and runs them. */
@NullMarked
package dev.firn.engine.execute;

import org.jspecify.annotations.NullMarked;
