package dev.firn.warehouse.exchange;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The open channels of a node, by the id of their fragment. */
public final class Exchange {
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, Channel> channels = new ConcurrentHashMap<>();

    /** Gives the id for the channel's fragment. */
    public long open(Channel channel) {
        long id = lastId.incrementAndGet();
        channels.put(id, channel);
        return id;
    }

    public Channel channel(long fragmentId) {
        return Objects.requireNonNull(channels.get(fragmentId));
    }

    public void close(long fragmentId) {
        channels.remove(fragmentId);
    }
}
