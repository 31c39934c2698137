/** Lets small INSERTs that run at once share a file and a commit. */
@NullMarked
package dev.firn.services.insert;

import org.jspecify.annotations.NullMarked;
