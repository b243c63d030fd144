package org.backplane.mpi.relay;

import java.io.Serializable;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.StandardVersion;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.WireType;

/** Stands in on a {@link Wire} for one of the API's values, which are not serialisable. */
record Recipe(Maker maker) implements Serializable {

    /** A recipe for the value, or the value if it needs none. */
    static Object ifNeeded(Object value) {
        if (value instanceof ElementType<?> type) {
            WireType wire = WireType.of(type);
            int bytes = type.bytes();
            return new Recipe(() -> Objects.requireNonNullElseGet(wire.element(), () -> Opaque.of(bytes)));
        } else if (value instanceof Blocks blocks) {
            long[] counts =
                    IntStream.range(0, blocks.size()).mapToLong(blocks::count).toArray();
            long[] offsets =
                    IntStream.range(0, blocks.size()).mapToLong(blocks::offset).toArray();
            return new Recipe(() -> Blocks.at(counts, offsets));
        } else if (value instanceof StandardVersion version) {
            int major = version.major();
            int minor = version.minor();
            return new Recipe(() -> new StandardVersion(major, minor));
        } else if (value instanceof OptionalInt optional) {
            int[] present = optional.stream().toArray();
            return new Recipe(() -> IntStream.of(present).findFirst());
        }
        return forTopology(value);
    }

    private static Object forTopology(Object value) {
        if (value instanceof Axis axis) {
            int length = axis.length();
            boolean periodic = axis.periodic();
            return new Recipe(() -> new Axis(length, periodic));
        } else if (value instanceof Edge edge) {
            int[] parts = {edge.source(), edge.destination(), edge.weight()};
            return new Recipe(() -> new Edge(parts[0], parts[1], parts[2]));
        } else if (value instanceof GraphTopology graph) {
            int[] index = graph.index();
            int[] edges = graph.edges();
            return new Recipe(() -> GraphTopology.fromIndex(index, edges));
        } else if (value instanceof Neighbours near) {
            int[] ranks = near.ranks();
            int[] weights = near.weights();
            return near.isWeighted()
                    ? new Recipe(() -> Neighbours.weighted(ranks, weights))
                    : new Recipe(() -> Neighbours.of(ranks));
        } else if (value instanceof Neighbourhood near) {
            int[] from = IntStream.range(0, near.sources()).map(near::source).toArray();
            int[] to = IntStream.range(0, near.destinations())
                    .map(near::destination)
                    .toArray();
            return near.isGrid()
                    ? new Recipe(() -> Neighbourhood.grid(from))
                    : new Recipe(() -> Neighbourhood.graph(from, to));
        }
        return value;
    }

    /** A stream writes a lambda expression only if it is a field of the replacement, not the replacement itself. */
    @FunctionalInterface
    interface Maker extends Serializable {
        Object make();
    }
}
