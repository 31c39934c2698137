/** Query plans: serialisable trees that the binder makes, the optimiser rewrites and the engine runs. */
@NullMarked
package dev.firn.sql.plan;

import org.jspecify.annotations.NullMarked;
