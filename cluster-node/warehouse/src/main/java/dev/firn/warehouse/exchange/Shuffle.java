package dev.firn.warehouse.exchange;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.share.StoredRows;
import dev.firn.engine.sort.RowOrder;
import dev.firn.engine.spill.BatchCodec;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plans;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.transport.SealedLinks;
import dev.firn.warehouse.transport.Transport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in all the exchanges of one query. Every node comes to them in the same order, sends its rows, and
 * goes on once it has heard the last from all the others. A message is {@code exchange | morsel | batch}.
 */
public final class Shuffle implements AutoCloseable {
    /** In place of a morsel: the sender has no more. */
    private static final int END = -1;

    /** In place of a morsel, less the number of a column: the dictionary of that column's codes. */
    private static final int DICTIONARY = -2;

    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int SAMPLES_PER_NODE = 1000;

    private final QueryContext context;
    private final Transport transport;
    private final Team team;
    private final int self;
    private final CompletableFuture<Void> everyoneListens;
    private final Map<Integer, Inbox> inboxes = new ConcurrentHashMap<>();
    private final SealedLinks links;
    private boolean closed;

    public Shuffle(
            QueryContext context, Transport transport, Team team, int self, CompletableFuture<Void> everyoneListens) {
        this.context = context;
        this.transport = transport;
        this.team = team;
        this.self = self;
        this.everyoneListens = everyoneListens;
        List<InetSocketAddress> endpoints =
                team.nodes().stream().map(Team::endpoint).toList();
        links = new SealedLinks(transport, team.query(), team.key(), endpoints, self, new SealedLinks.Listener() {
            @Override
            public void received(int sender, Bytes message) {
                // Nothing may be stored once the query has given back its memory.
                synchronized (Shuffle.this) {
                    if (!closed) {
                        receive(sender, message);
                    }
                }
            }

            @Override
            public void failed(Throwable failure) {
                context.cancel(failure);
            }
        });
    }

    public Source open(Exchange exchange, Supplier<Source> input) {
        List<Column> columns = exchange.output();
        RowOrder keys = RowOrder.of(columns, exchange.keys());
        int id = exchange.id();
        List<Lane> lanes = Layout.lanes(columns);
        return switch (exchange.route()) {
            case ONLY_ON_LEAD -> onlyOnLead(exchange, input);
            case TO_LEAD -> copy(id, lanes, input.get(), List.of(team.lead()));
            case TO_SESSION -> copy(id, lanes, input.get(), List.of(Team.SESSION));
            case TO_ALL -> copy(id, lanes, input.get(), team.workers());
            case BY_HASH -> split(id, lanes, input.get(), Routers.byHash(keys, team.workerCount()));
            case BY_ZONE ->
                split(id, lanes, input.get(), Routers.byZone(keys, Objects.requireNonNull(exchange.zones())));
            case IN_ZONES -> input.get();
            case TO_ROW_OWNER ->
                split(id, lanes, input.get(), Routers.byRowOwner(Math.max(0, self - team.lead()), team.workerCount()));
            case BY_RANGE -> {
                StoredRows rows = StoredRows.of(context, input.get());
                Source samples = copy(-id, lanes, rows.sample(SAMPLES_PER_NODE), team.workers());
                Routers.Router router = Routers.byRange(keys, collect(samples, lanes), team.workerCount());
                yield split(id, lanes, Sources.closing(rows.read(), rows::close), router);
            }
        };
    }

    private Source onlyOnLead(Exchange exchange, Supplier<Source> input) {
        if (self == team.lead()) {
            return input.get();
        } else if (Plans.anyNode(exchange.input(), Exchange.class::isInstance)) {
            input.get().close();
        }
        return Sources.empty();
    }

    private Batch collect(Source source, List<Lane> lanes) {
        BatchBuffer all = new BatchBuffer(lanes);
        try (StoredRows rows = StoredRows.of(context, source)) {
            rows.forEach(all::append);
        }
        return all.view();
    }

    /** Sends every row to each of those nodes. */
    private Source copy(int exchange, List<Lane> lanes, Source input, List<Integer> receivers) {
        return deliver(exchange, lanes, input, null, List.of(receivers));
    }

    /** Sends each row to one worker. */
    private Source split(int exchange, List<Lane> lanes, Source input, Routers.Router router) {
        return deliver(
                exchange,
                lanes,
                input,
                router,
                team.workers().stream().map(List::of).toList());
    }

    /** {@code destinations} has the nodes behind each number that the router gives. */
    private Source deliver(
            int exchange,
            List<Lane> lanes,
            Source input,
            Routers.@Nullable Router router,
            List<List<Integer>> destinations) {
        SentCodes codes = new SentCodes(lanes.size());
        context.run(input, () -> {
            UnaryOperator<Batch> encoder = codes.encoder();
            return new Outbox(
                    lanes,
                    destinations.size(),
                    router,
                    (destination, morsel, batch) ->
                            send(destinations.get(destination), exchange, morsel, encoder.apply(batch)));
        });
        List<Integer> receivers = destinations.stream().flatMap(List::stream).toList();
        for (int column = 0; column < lanes.size(); column++) {
            BytesVector entries = codes.dictionary(column);
            if (entries.size() > 0) {
                send(receivers, exchange, DICTIONARY - column, new Batch(entries.size(), List.of(entries)));
            }
        }
        send(receivers, exchange, END, null);
        return receivers.contains(self)
                ? transport.hurrying(() -> inbox(exchange).await(context))
                : Sources.empty();
    }

    private void send(List<Integer> receivers, int exchange, int morsel, @Nullable Batch batch) {
        Bytes body = batch == null ? Bytes.EMPTY : BatchCodec.toBytes(batch);
        Bytes message = Bytes.of(ByteBuffer.allocate(HEADER_BYTES + body.length())
                .putInt(exchange)
                .putInt(morsel)
                .put(body.array(), body.offset(), body.length())
                .array());
        for (int receiver : receivers) {
            if (receiver == self) {
                receive(self, message);
            } else {
                context.await(everyoneListens);
                links.send(receiver, message, context::checkCancelled);
            }
        }
    }

    private void receive(int sender, Bytes message) {
        ByteBuffer header = ByteBuffer.wrap(message.array(), message.offset(), HEADER_BYTES);
        Inbox inbox = inbox(header.getInt());
        int morsel = header.getInt();
        if (morsel == END) {
            inbox.senderEnded();
        } else if (morsel <= DICTIONARY) {
            inbox.addDictionary(sender, DICTIONARY - morsel, message.slice(HEADER_BYTES, message.length()));
        } else {
            inbox.add(sender, morsel, message.slice(HEADER_BYTES, message.length()));
        }
    }

    private Inbox inbox(int exchange) {
        return inboxes.computeIfAbsent(
                exchange, _ -> new Inbox(context, team.nodes().size()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        links.close();
    }
}
