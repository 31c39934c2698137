/** What a statement has to work with: its node, its session, its snapshot and the meaning of names. */
@NullMarked
package dev.firn.services.statement;

import org.jspecify.annotations.NullMarked;
