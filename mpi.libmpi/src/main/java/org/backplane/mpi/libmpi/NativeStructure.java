package org.backplane.mpi.libmpi;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongToIntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Forthcoming;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.WindowMaker;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** Describes a communicator and derives others from it. Native groups live only within one call. */
final class NativeStructure implements Structure {
    private final NativeContext context;
    private final Library library;
    private final Functions c;
    private final long comm;
    private final long noInfo;
    private final int undefined;

    NativeStructure(NativeContext context) {
        this.context = context;
        this.library = context.library;
        this.c = library.c;
        this.comm = context.handle;
        this.noInfo = library.value(Constant.MPI_INFO_NULL);
        this.undefined = library.intValue(Constant.MPI_UNDEFINED);
    }

    @Override
    public int[] members(boolean remote) {
        return library.roster.members(context, remote);
    }

    @Override
    public Neighbours neighbours(boolean sources) {
        try (Arguments arguments = library.arguments()) {
            long inDegree = arguments.ints(0);
            long outDegree = arguments.ints(0);
            boolean weighted =
                    library.askInt(flag -> c.MPI_Dist_graph_neighbors_count(comm, inDegree, outDegree, flag)) != 0;
            int in = arguments.intAt(inDegree);
            int out = arguments.intAt(outDegree);
            long inRanks = arguments.ints(new int[in]);
            long inWeights = weights(arguments, weighted, new int[in]);
            long outRanks = arguments.ints(new int[out]);
            long outWeights = weights(arguments, weighted, new int[out]);
            library.check(c.MPI_Dist_graph_neighbors(comm, in, inRanks, inWeights, out, outRanks, outWeights));
            int[] ranks = arguments.intsAt(sources ? inRanks : outRanks, sources ? in : out);
            return weighted
                    ? Neighbours.weighted(ranks, arguments.intsAt(sources ? inWeights : outWeights, ranks.length))
                    : Neighbours.of(ranks);
        }
    }

    @Override
    public void setName(String name) {
        try (Arguments arguments = library.arguments()) {
            library.check(c.MPI_Comm_set_name(comm, arguments.text(name)));
        }
    }

    @Override
    public WindowMaker windows() {
        return new NativeWindowMaker(context);
    }

    @Override
    public Map<String, String> hints() {
        return Info.read(library, made -> c.MPI_Comm_get_info(comm, made));
    }

    @Override
    public void setHints(Map<String, String> hints) {
        try (Info info = Info.made(library, hints)) {
            library.check(c.MPI_Comm_set_info(comm, info.handle()));
        }
    }

    @Override
    public @Nullable Context duplicate(Map<String, String> hints) {
        try (Info info = Info.made(library, hints)) {
            return derive((arguments, made) -> c.MPI_Comm_dup_with_info(comm, info.handle(), made));
        }
    }

    @Override
    public @Nullable NativeContext duplicate() {
        return derive((arguments, made) -> c.MPI_Comm_dup(comm, made));
    }

    @Override
    public Forthcoming startDuplicate() {
        BlockTransfer transfer =
                new BlockTransfer(library, 0, (made, request) -> c.MPI_Comm_idup(comm, made.address(), request));
        return new Forthcoming(transfer, () -> NativeContext.adopt(library, transfer.made()));
    }

    @Override
    public @Nullable NativeContext split(int color, int key) {
        if (context.remoteSize() > 0 && library.quirks.contains(Quirk.BREAKS_WHEN_SPLIT)) {
            return splitAfresh(color, key);
        }
        return derive((arguments, made) -> c.MPI_Comm_split(comm, color == NO_COLOR ? undefined : color, key, made));
    }

    @Override
    public @Nullable Context splitShared(int key) {
        int shared = library.intValue(Constant.MPI_COMM_TYPE_SHARED);
        return derive((arguments, made) -> c.MPI_Comm_split_type(comm, shared, key, noInfo, made));
    }

    @Override
    public @Nullable Context create(int[] ranks) {
        if ((library.quirks.contains(Quirk.IGNORES_REMOTE_ORDER) || library.quirks.contains(Quirk.BREAKS_WHEN_SPLIT))
                && context.remoteSize() > 0) {
            int key = Arrays.stream(ranks).boxed().toList().indexOf(context.rank());
            return split(key < 0 ? NO_COLOR : 0, key);
        }
        return deriveFrom(ranks, (part, made) -> c.MPI_Comm_create(comm, part, made));
    }

    @Override
    public @Nullable Context createAmong(int[] ranks, int tag) {
        return deriveFrom(ranks, (part, made) -> c.MPI_Comm_create_group(comm, part, tag, made));
    }

    @Override
    public @Nullable NativeContext intercommunicator(int leader, @Nullable Context bridge, int remoteLeader, int tag) {
        long via = bridge instanceof NativeContext own ? own.handle : comm;
        return derive((arguments, made) -> c.MPI_Intercomm_create(comm, leader, via, remoteLeader, tag, made));
    }

    @Override
    public @Nullable Context merge(boolean high) {
        return derive((arguments, made) -> c.MPI_Intercomm_merge(comm, flag(high), made));
    }

    @Override
    public @Nullable Context cartesian(List<Axis> axes, boolean reorder) {
        return derive((arguments, made) -> c.MPI_Cart_create(
                comm,
                axes.size(),
                column(arguments, axes, Axis::length),
                column(arguments, axes, axis -> flag(axis.periodic())),
                flag(reorder),
                made));
    }

    @Override
    public @Nullable Context subGrid(boolean[] kept) {
        int[] flags =
                IntStream.range(0, kept.length).map(axis -> flag(kept[axis])).toArray();
        Context part = derive((arguments, made) -> c.MPI_Cart_sub(comm, arguments.ints(flags), made));
        // When no axis is kept, MPICH 4 and Intel MPI give only rank 0 its grid of one rank.
        long self = library.value(Constant.MPI_COMM_SELF);
        return part != null
                ? part
                : derive(
                        (arguments, made) -> c.MPI_Cart_create(self, 0, arguments.ints(0), arguments.ints(0), 0, made));
    }

    @Override
    public @Nullable Context graph(GraphTopology topology, boolean reorder) {
        return derive((arguments, made) -> c.MPI_Graph_create(
                comm,
                topology.nodeCount(),
                arguments.ints(topology.index()),
                arguments.ints(topology.edges()),
                flag(reorder),
                made));
    }

    @Override
    public @Nullable Context distributedGraph(Neighbours sources, Neighbours destinations, boolean reorder) {
        boolean inherits = library.quirks.contains(Quirk.INHERITS_TOPOLOGY)
                && library.askInt(kind -> c.MPI_Topo_test(comm, kind)) != undefined;
        return fromParent(
                inherits,
                parent -> (arguments, made) -> c.MPI_Dist_graph_create_adjacent(
                        parent,
                        sources.size(),
                        arguments.ints(sources.ranks()),
                        weights(arguments, sources.isWeighted(), sources.weights()),
                        destinations.size(),
                        arguments.ints(destinations.ranks()),
                        weights(arguments, destinations.isWeighted(), destinations.weights()),
                        noInfo,
                        flag(reorder),
                        made));
    }

    @Override
    public @Nullable Context distributedGraph(List<Edge> edges, boolean reorder) {
        boolean fresh = library.quirks.contains(Quirk.CONFUSES_GRAPH_TAGS) || context.mixesTraffic();
        requireRoom(fresh ? 2 : 1);
        // A source may be listed many times, so each edge is an entry of degree 1.
        return fromParent(
                fresh,
                parent -> (arguments, made) -> c.MPI_Dist_graph_create(
                        parent,
                        edges.size(),
                        column(arguments, edges, Edge::source),
                        column(arguments, edges, edge -> 1),
                        column(arguments, edges, Edge::destination),
                        column(arguments, edges, Edge::weight),
                        noInfo,
                        flag(reorder),
                        made));
    }

    /** Fails on all ranks unless there is room for some communicators, if {@link Quirk#CRASHES_WHEN_FULL} applies. */
    void requireRoom(int communicators) {
        if (communicators > 0 && library.quirks.contains(Quirk.CRASHES_WHEN_FULL)) {
            NativeContext taken = Objects.requireNonNull(duplicate());
            try {
                requireRoom(communicators - 1);
            } finally {
                taken.free();
            }
        }
    }

    /** Derives from this communicator, or from a {@code fresh} one of the same ranks. */
    private @Nullable Context fromParent(boolean fresh, LongFunction<Constructor> constructor) {
        NativeContext plain = fresh ? split(0, 0) : null;
        try {
            return derive(constructor.apply(plain != null ? plain.handle : comm));
        } finally {
            if (plain != null) {
                plain.free();
            }
        }
    }

    /** Splits an inter-communicator by merging it, splitting that, and joining the parts of equal color. */
    private @Nullable NativeContext splitAfresh(int color, int key) {
        NativeContext all = Objects.requireNonNull(derive((arguments, made) -> c.MPI_Intercomm_merge(comm, 0, made)));
        NativeContext part = null;
        try (Arguments arguments = library.arguments()) {
            long ints = library.type(WireType.INT);
            long gathered = arguments.ints(new int[2 * all.size()]);
            library.check(c.MPI_Allgather(arguments.ints(color, key), 2, ints, gathered, 2, ints, all.handle));
            int[] choices = arguments.intsAt(gathered, 2 * all.size());
            // Each side keeps its order, one after the other.
            int ownStart = all.rank() - context.rank();
            int own = leader(choices, color, ownStart, context.size());
            int remote = leader(choices, color, ownStart == 0 ? context.size() : 0, context.remoteSize());
            part = new NativeStructure(all).split(color == NO_COLOR || remote < 0 ? NO_COLOR : own, key);
            return part == null ? null : new NativeStructure(part).intercommunicator(0, all, remote, 0);
        } finally {
            if (part != null) {
                part.free();
            }
            all.free();
        }
    }

    /** The rank in a range that comes first in its color, or -1. Each rank has a color and a key in the array. */
    private static int leader(int[] choices, int color, int start, int count) {
        return IntStream.range(start, start + count)
                .filter(rank -> choices[2 * rank] == color)
                .reduce((first, later) -> choices[2 * later + 1] < choices[2 * first + 1] ? later : first)
                .orElse(-1);
    }

    private @Nullable NativeContext derive(Constructor constructor) {
        try (Arguments arguments = library.arguments()) {
            long handle = library.askHandle(made -> constructor.call(arguments, made));

            return handle == library.value(Constant.MPI_COMM_NULL) ? null : NativeContext.adopt(library, handle);
        }
    }

    private @Nullable NativeContext deriveFrom(int[] ranks, GroupConstructor constructor) {
        return derive((arguments, made) -> {
            try (NativeGroup whole = group(group -> c.MPI_Comm_group(comm, group));
                    NativeGroup part = group(
                            group -> c.MPI_Group_incl(whole.handle(), ranks.length, arguments.ints(ranks), group))) {
                return constructor.call(part.handle(), made);
            }
        });
    }

    private NativeGroup group(LongToIntFunction constructor) {
        return new NativeGroup(library, library.askHandle(constructor));
    }

    private long weights(Arguments arguments, boolean weighted, int[] weights) {
        return weighted ? arguments.ints(weights) : library.value(Constant.MPI_UNWEIGHTED);
    }

    private static <T> long column(Arguments arguments, List<T> rows, ToIntFunction<T> field) {
        return arguments.ints(rows.stream().mapToInt(field).toArray());
    }

    private static int flag(boolean value) {
        return value ? 1 : 0;
    }

    /** A C call that stores a new communicator at {@code made}. */
    @FunctionalInterface
    private interface Constructor {
        int call(Arguments arguments, long made);
    }

    /** The same, for the members of a group. */
    @FunctionalInterface
    private interface GroupConstructor {
        int call(long group, long made);
    }

    record NativeGroup(Library library, long handle) implements AutoCloseable {
        @Override
        public void close() {
            if (handle != library.value(Constant.MPI_GROUP_EMPTY)) {
                library.check(library.withHandle(handle, library.c::MPI_Group_free));
            }
        }
    }
}
