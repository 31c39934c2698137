/** Results that are computed once and read several times: shared and recursive CTEs. */
@NullMarked
package dev.firn.engine.share;

import org.jspecify.annotations.NullMarked;
