package org.backplane.mpi.relay;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.Transfer;

/**
 * One rank's share of a job that is divided into the workers and the relay.
 *
 * @param whole the communicator of all, which carries only the workers' farewells
 * @param world that of this rank's side
 * @param across the inter-communicator to the other side
 */
record Partition(Context whole, Context world, Context across) {
    private static final int MEETING = 0;
    private static final int FAREWELL = 1;

    /** Collective. */
    static Partition of(Backend backend) {
        Context whole = backend.world();
        int relay = whole.size() - 1;
        boolean relays = whole.rank() == relay;
        Context world = Objects.requireNonNull(whole.openChannel().structure().split(relays ? 1 : 0, 0));
        Structure side = world.openChannel().structure();
        side.setName("MPI_COMM_WORLD");
        Context across = Objects.requireNonNull(
                side.intercommunicator(0, world.rank() == 0 ? whole : null, relays ? 0 : relay, MEETING));
        across.openChannel().structure().setName(relays ? "workers" : "MPI_COMM_PARENT");
        return new Partition(whole, world, across);
    }

    /** On a worker. */
    void sayFarewell() {
        whole.openChannel().send(Span.of(new byte[0]), whole.size() - 1, FAREWELL, SendMode.STANDARD);
    }

    /** On the relay. */
    List<Transfer> expectFarewells() {
        Channel channel = whole.openChannel();
        return IntStream.range(0, whole.size() - 1)
                .mapToObj(worker -> channel.startReceive(Span.of(new byte[0]), worker, FAREWELL, null))
                .toList();
    }
}
