package dev.firn.functions.signature;

import dev.firn.functions.expression.Expr;

/** One key of a WITHIN GROUP (ORDER BY ...). */
public record Ordering(Expr key, boolean descending, boolean nullsFirst) {}
