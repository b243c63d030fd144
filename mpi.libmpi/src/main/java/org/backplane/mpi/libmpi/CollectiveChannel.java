package org.backplane.mpi.libmpi;

import java.util.Collections;
import java.util.Set;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Collective.Flow;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** The collective half of a channel. Spans are lent in one way for every kind, so each kind is one line. */
abstract class CollectiveChannel implements Channel {
    private static final Set<Quirk> FAULTS =
            Set.of(Quirk.CRASHES_IN_PLACE, Quirk.CUTS_PAIRS, Quirk.IGNORES_LONE_OFFSET, Quirk.WANTS_UNUSED_BUFFER);

    final Library library;
    final Functions c;
    final long comm;
    final Operand sent;
    final Operand received;

    private final int size;
    private final int peers;
    private final boolean alone;
    private final long inPlace;
    private final boolean faulty;
    private final BlockTable sendTable;
    private final BlockTable receiveTable;

    CollectiveChannel(NativeContext context) {
        this.library = context.library;
        this.c = library.c;
        this.comm = context.handle;
        this.sent = new Operand(library.access);
        this.received = new Operand(library.access);
        this.size = context.size();
        this.peers = context.remoteSize() > 0 ? context.remoteSize() : size;
        this.alone = context.isAlone();
        this.inPlace = library.value(Constant.MPI_IN_PLACE);
        this.faulty = !Collections.disjoint(library.quirks, FAULTS);
        this.sendTable = new BlockTable(library.access);
        this.receiveTable = new BlockTable(library.access);
    }

    @Override
    public final void collective(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Op op,
            int root) {
        int parts = kind.varies() ? 1 : kind.blocks(size, peers);
        // Libraries multiply counts in an int, and all ranks must refuse alike, whichever side they have.
        Library.count(Math.max(sendBlocks == null ? sendCount : 0, receiveBlocks == null ? receiveCount : 0)
                * (kind.varies() ? 1 : kind.blocks(size, Math.max(size, peers))));
        long reads = sendBlocks != null ? sendBlocks.extent() : sendCount * (kind.sendsBlocks() ? parts : 1);
        long writes =
                receiveBlocks != null ? receiveBlocks.extent() : receiveCount * (kind.receivesBlocks() ? parts : 1);
        sendTable.write(sendBlocks);
        receiveTable.write(receiveBlocks);
        Span<?> either = send != null ? send : receive;
        // A rank without data must still name a type, and a reduction that suits it.
        long type = either != null ? library.type(either) : library.type(WireType.INT);
        long reduction = op == null ? 0 : library.op(either != null ? op : Op.SUM);
        try {
            long from = 0;
            long to = 0;
            if (send != null && send == receive) {
                long address = received.lend(send, Math.max(reads, writes), true);
                from = kind.flow() == Flow.FROM_ROOT ? address : inPlace;
                to = kind.flow() == Flow.FROM_ROOT ? inPlace : address;
            } else if (either != null) {
                int bytes = either.type().bytes();
                from = send == null ? 0 : sent.lend(send, reads, true);
                to = receive == null ? 0 : received.lend(receive, writes, mayFallShort(kind));
                Operand.checkApart(from, send == null ? 0 : reads * bytes, to, receive == null ? 0 : writes * bytes);
            }
            library.check(
                    faulty && either != null
                            ? callAround(
                                    kind,
                                    either,
                                    from,
                                    (int) sendCount,
                                    to,
                                    (int) receiveCount,
                                    type,
                                    reduction,
                                    library.rank(root))
                            : call(
                                    kind,
                                    from,
                                    (int) sendCount,
                                    to,
                                    (int) receiveCount,
                                    type,
                                    reduction,
                                    library.rank(root)));
            if (receive != null && receive.address() == 0 && to != inPlace) {
                deliver(receive, writes, receiveBlocks);
            }
        } finally {
            if (send != null) {
                sent.end(send);
            }
            if (receive != null) {
                received.end(receive);
            }
        }
    }

    void dispose() {
        sent.dispose();
        received.dispose();
        sendTable.dispose();
        receiveTable.dispose();
    }

    /**
     * Whether a rank can be sent less than it expects, with no error on any rank. MPI does not say how much arrived, so
     * a copy must then start from the span's own contents.
     */
    private static boolean mayFallShort(Collective kind) {
        return !kind.reduces() && (kind.varies() || kind.flow() != Flow.AMONG_ALL);
    }

    private void deliver(Span<?> receive, long count, @Nullable Blocks blocks) {
        if (blocks == null) {
            received.written(receive, 0, count);
            return;
        }
        for (int rank = 0; rank < blocks.size(); rank++) {
            if (blocks.count(rank) > 0) {
                received.written(receive, blocks.offset(rank), blocks.count(rank));
            }
        }
    }

    /** As {@link #call}, on a library that has any of the {@link #FAULTS}. */
    private int callAround(
            Collective asked, Span<?> data, long from, int out, long to, int in, long type, long op, int root) {
        boolean lone = asked == Collective.ALL_GATHER_V && alone && library.quirks.contains(Quirk.IGNORES_LONE_OFFSET);
        Collective kind = lone ? Collective.GATHER_V : asked;
        int leader = lone ? 0 : root;
        boolean lacksBuffer = kind == Collective.EXCLUSIVE_SCAN ? to == 0 : kind == Collective.REDUCE && from == 0;
        if (lacksBuffer && library.quirks.contains(Quirk.WANTS_UNUSED_BUFFER)) {
            Block unused = library.access.borrow((long) out * data.type().bytes());
            try {
                long spare = unused.address();
                return call(kind, from == 0 ? spare : from, out, to == 0 ? spare : to, in, type, op, leader);
            } finally {
                unused.giveBack();
            }
        }
        if (kind == Collective.REDUCE
                && from == inPlace
                && root != 0
                && library.quirks.contains(Quirk.CRASHES_IN_PLACE)) {
            Span<?> copy = Operand.copyOf(data.slice(0, out));
            try {
                return call(kind, sent.lend(copy, out, true), out, to, in, type, op, root);
            } finally {
                sent.end(copy);
            }
        }
        if (!kind.reduces() && library.cutsPairs(data)) {
            try (BytewisePair pair = BytewisePair.of(library, data.type())) {
                return call(kind, from, out, to, in, pair.handle(), op, leader);
            }
        }
        return call(kind, from, out, to, in, type, op, leader);
    }

    private int call(Collective kind, long from, int out, long to, int in, long type, long op, int root) {
        // The call that solvers make in every step is kept small enough to inline.
        return kind == Collective.ALL_REDUCE
                ? c.MPI_Allreduce(from, to, out, type, op, comm)
                : callAny(kind, from, out, to, in, type, op, root);
    }

    private int callAny(Collective kind, long from, int out, long to, int in, long type, long op, int root) {
        return switch (kind) {
            case BARRIER -> c.MPI_Barrier(comm);
            case BROADCAST -> c.MPI_Bcast(from != 0 ? from : to, out, type, root, comm);
            case GATHER -> c.MPI_Gather(from, out, type, to, in, type, root, comm);
            case SCATTER -> c.MPI_Scatter(from, out, type, to, in, type, root, comm);
            case ALL_GATHER -> c.MPI_Allgather(from, out, type, to, in, type, comm);
            case ALL_TO_ALL -> c.MPI_Alltoall(from, out, type, to, in, type, comm);
            case REDUCE -> c.MPI_Reduce(from, to, out, type, op, root, comm);
            case ALL_REDUCE -> c.MPI_Allreduce(from, to, out, type, op, comm);
            case REDUCE_SCATTER -> c.MPI_Reduce_scatter_block(from, to, out, type, op, comm);
            case SCAN -> c.MPI_Scan(from, to, out, type, op, comm);
            case EXCLUSIVE_SCAN -> c.MPI_Exscan(from, to, out, type, op, comm);
            case REDUCE_SCATTER_V -> c.MPI_Reduce_scatter(from, to, sendTable.counts(), type, op, comm);
            case GATHER_V ->
                c.MPI_Gatherv(from, out, type, to, receiveTable.counts(), receiveTable.offsets(), type, root, comm);
            case SCATTER_V ->
                c.MPI_Scatterv(from, sendTable.counts(), sendTable.offsets(), type, to, in, type, root, comm);
            case ALL_GATHER_V ->
                c.MPI_Allgatherv(from, out, type, to, receiveTable.counts(), receiveTable.offsets(), type, comm);
            case ALL_TO_ALL_V ->
                c.MPI_Alltoallv(
                        from,
                        sendTable.counts(),
                        sendTable.offsets(),
                        type,
                        to,
                        receiveTable.counts(),
                        receiveTable.offsets(),
                        type,
                        comm);
        };
    }
}
