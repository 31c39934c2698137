package dev.firn.services.ddl;

import dev.firn.metadata.version.TimePoint;
import dev.firn.services.api.Outcome;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Create;

/** CREATE ... CLONE. */
public final class Clones {
    private Clones() {}

    public static Outcome create(StatementContext context, Create.Clone clone) {
        Creating creating = new Creating(context, clone.header());
        return creating.settledEarly().orElseGet(() -> {
            long source = context.names()
                    .get(Names.kind(clone.header().type()), clone.source())
                    .id();
            creating.declareKey(context.snapshot().catalog().get(source).columns());
            TimePoint point = clone.point() == null ? null : new StatementResolver(context).timePoint(clone.point());
            return creating.outcome(creating.commit(
                    (change, spec) -> change.cloneObject(source, spec, point, clone.skipsExpiredTables())));
        });
    }
}
