/** Commits: each is one store transaction that checks what it rests on, and takes the next number. */
@NullMarked
package dev.firn.metadata.commit;

import org.jspecify.annotations.NullMarked;
