/** Results: collected in order, held in bounded memory, or built from a few Java values. */
@NullMarked
package dev.firn.services.result;

import org.jspecify.annotations.NullMarked;
