package dev.firn.warehouse.share;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pekko.actor.Address;
import org.junit.jupiter.api.Test;

class RendezvousTest {
    private static final int FILES = 20_000;

    @Test
    void aNewNodeTakesItsShareAndNothingElseMoves() {
        List<Address> nodes = IntStream.range(0, 5)
                .mapToObj(node -> new Address("pekko", "firn", "127.0.0.1", 9000 + node))
                .toList();
        Rendezvous before = new Rendezvous(nodes.subList(0, 4));
        Rendezvous after = new Rendezvous(nodes);
        int[] counts = new int[5];

        for (int file = 0; file < FILES; file++) {
            String key = "data/" + file;
            assertThat(after.nodeOf(key)).isIn(before.nodeOf(key), 4);
            counts[after.nodeOf(key)]++;
        }

        assertThat(Arrays.stream(counts)).allMatch(count -> Math.abs(count - FILES / 5) < FILES / 100);
    }
}
