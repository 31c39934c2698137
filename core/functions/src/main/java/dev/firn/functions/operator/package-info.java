/** The arithmetic operators, on numbers and dates. */
@NullMarked
package dev.firn.functions.operator;

import org.jspecify.annotations.NullMarked;
