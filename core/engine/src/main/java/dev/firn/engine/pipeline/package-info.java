/** How rows flow: workers take morsels from a source and push their batches through operators into a sink. */
@NullMarked
package dev.firn.engine.pipeline;

import org.jspecify.annotations.NullMarked;
