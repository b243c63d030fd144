package org.backplane.mpi.libmpi;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/**
 * Keeps blocks apart where both neighbours on an axis are one rank. MPI 4 has settled that what is sent ahead arrives
 * from behind, but libraries differ by version and by form of call. So each is tried once, on a ring of this rank
 * alone, and where it is wrong the two blocks are sent in each other's place.
 */
final class Twins {
    private final boolean reverses;

    /** Whether the library swaps them, by whether the call blocks. */
    private final Map<Boolean, Boolean> swaps = new ConcurrentHashMap<>();

    Twins(Set<Quirk> quirks) {
        this.reverses = quirks.contains(Quirk.REVERSES_NEIGHBOURS);
    }

    /** Whether a call must go through {@link #straighten}. */
    boolean matter(Collective kind, NativeContext context, boolean blocking) {
        if (kind.flow() != Collective.Flow.AMONG_NEIGHBOURS || !kind.sendsBlocks()) {
            return false;
        }
        return (reverses && kind == Collective.NEIGHBOUR_ALL_TO_ALL && context.hasRepeatedNeighbour())
                || mustSwap(context, blocking);
    }

    Step straighten(Step step, NativeContext context, boolean blocking) {
        if (!matter(step.kind(), context, blocking)) {
            return step;
        }
        Neighbourhood near = context.neighbourhood();
        int[] places = IntStream.range(0, near.destinations())
                .map(block -> mustSwap(context, blocking) && near.destination(block) == near.destination(block ^ 1)
                        ? block ^ 1
                        : block)
                .toArray();
        if (step.kind().isListed()) {
            return Step.listed(
                    step.kind(),
                    Arrays.stream(places).<Span<?>>mapToObj(step.sends()::get).toList(),
                    step.receives());
        }
        Blocks out = blocks(step.sendBlocks(), step.sendCount(), near.destinations());
        Blocks placed = Blocks.at(
                Arrays.stream(places).mapToLong(out::count).toArray(),
                Arrays.stream(places).mapToLong(out::offset).toArray());
        Blocks in = blocks(step.receiveBlocks(), step.receiveCount(), near.sources());
        return Step.of(Collective.NEIGHBOUR_ALL_TO_ALL_V, step.send(), 0, placed, step.receive(), 0, in, null, 0);
    }

    private boolean mustSwap(NativeContext context, boolean blocking) {
        if (!context.neighbourhood().isGrid() || !context.hasRepeatedNeighbour()) {
            return false;
        }
        Boolean known = swaps.get(blocking);
        if (known == null) {
            known = trial(context, blocking);
            swaps.put(blocking, known);
        }
        return known;
    }

    private static boolean trial(NativeContext context, boolean blocking) {
        Context alone = Objects.requireNonNull(new NativeStructure(context).createAmong(new int[] {context.rank()}, 0));
        Context ring =
                Objects.requireNonNull(alone.openChannel().structure().cartesian(List.of(Axis.periodic(1)), false));
        try {
            // Described as a graph, the ring is not straightened.
            ring.setNeighbourhood(Neighbourhood.graph(new int[2], new int[2]));
            int[] arrived = new int[2];
            Blocks each = Blocks.of(1, 1);
            Step step = Step.of(
                    Collective.NEIGHBOUR_ALL_TO_ALL_V,
                    Span.of(new int[] {1, 2}),
                    0,
                    each,
                    Span.of(arrived),
                    0,
                    each,
                    null,
                    0);
            if (blocking) {
                ring.openChannel().collective(step);
            } else {
                Poller.await(context.library, ring.openChannel().start(step, null));
            }
            return arrived[0] == 1;
        } finally {
            ring.free();
            alone.free();
        }
    }

    private static Blocks blocks(@Nullable Blocks given, long count, int neighbours) {
        return given != null
                ? given
                : Blocks.of(LongStream.generate(() -> count).limit(neighbours).toArray());
    }
}
