package dev.firn.server.support;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.metadata.lease.Arbiter;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.server.cluster.ClusterMember;
import dev.firn.services.NodeServices;
import dev.firn.services.api.ClientSession;
import dev.firn.services.api.Login;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;

/** A node with no gateway, for tests that bring their own stores and clock, or have millions of statements. */
public final class BareNode implements AutoCloseable {
    private static final String NAME = "bare";

    private final ClusterMember member;
    private final NodeServices services;

    public BareNode(Path scratch, MetadataStore metadata, ObjectStore objects, Clock clock, int workers)
            throws IOException {
        member = ClusterMember.alone(NAME, new Arbiter(metadata, clock));
        services = NodeServices.start(
                member.system(),
                metadata,
                objects,
                clock,
                new NodeServices.Settings(
                        NAME, scratch, 256 << 20, 1 << 30, workers, List.of(), () -> TestNode.PASSWORD));
    }

    public NodeServices services() {
        return services;
    }

    public Session login() {
        return new Session(services.login(new Login(
                        "ADMIN", Login.Method.PASSWORD, TestNode.PASSWORD, null, null, null, null, NAME, Map.of()))
                .orElseThrow());
    }

    @Override
    public void close() {
        try (member) {
            services.close();
        }
    }

    /** For one thread at a time. */
    public static final class Session implements AutoCloseable {
        private final ClientSession session;
        private long requests;

        private Session(ClientSession session) {
            this.session = session;
        }

        /** Gives numbers, booleans, text and nulls, or throws the statement's {@link FirnException}. */
        public List<List<Object>> run(String sql) {
            Outcome.Rows result;
            try {
                result = (Outcome.Rows)
                        session.submit(new StatementRequest(Long.toString(requests++), sql, false, Map.of(), Map.of()))
                                .outcome()
                                .join();
            } catch (CompletionException failure) {
                throw (FirnException) failure.getCause();
            }
            List<List<Object>> rows = new ArrayList<>();
            for (int index = 0; index < result.rows().pageCount(); index++) {
                Batch page = result.rows().page(index);
                for (int row = 0; row < page.size(); row++) {
                    List<Object> cells = new ArrayList<>();
                    for (int column = 0; column < result.columns().size(); column++) {
                        cells.add(plain(
                                result.columns().get(column).type(),
                                page.column(column).get(row)));
                    }
                    rows.add(cells);
                }
            }
            return rows;
        }

        private static Object plain(DataType type, Value value) {
            return switch (value) {
                case null -> null;
                case Int128 flag when type.kind() == TypeKind.BOOLEAN -> flag.low() != 0;
                case Int128 digits -> new BigDecimal(digits.toBigInteger(), type.scale());
                case Real real -> real.value();
                case Bytes text -> text.toString();
            };
        }

        @Override
        public void close() {
            session.close();
        }
    }
}
