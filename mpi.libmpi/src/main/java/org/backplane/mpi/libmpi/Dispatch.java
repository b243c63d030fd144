package org.backplane.mpi.libmpi;

import org.backplane.mpi.spi.Collective;

/** The C function for each kind of collective call, in each of its three forms. Each gives an error code. */
@SuppressWarnings("checkstyle:MethodLength") // Each is a table.
final class Dispatch {
    private Dispatch() {}

    static int blocking(Functions c, CollectiveArguments a, long comm) {
        // The call that solvers make in every step is kept small enough to inline.
        return a.kind == Collective.ALL_REDUCE
                ? c.MPI_Allreduce(a.from, a.to, a.out, a.type, a.op, comm)
                : any(c, a, comm);
    }

    private static int any(Functions c, CollectiveArguments a, long comm) {
        Table out = a.sendTable;
        Table in = a.receiveTable;
        return switch (a.kind) {
            case BARRIER -> c.MPI_Barrier(comm);
            case BROADCAST -> c.MPI_Bcast(a.either(), a.out, a.type, a.root, comm);
            case GATHER -> c.MPI_Gather(a.from, a.out, a.type, a.to, a.in, a.type, a.root, comm);
            case SCATTER -> c.MPI_Scatter(a.from, a.out, a.type, a.to, a.in, a.type, a.root, comm);
            case GATHER_V -> c.MPI_Gatherv(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, a.root, comm);
            case SCATTER_V -> c.MPI_Scatterv(a.from, out.counts, out.offsets, a.type, a.to, a.in, a.type, a.root, comm);
            case ALL_GATHER -> c.MPI_Allgather(a.from, a.out, a.type, a.to, a.in, a.type, comm);
            case ALL_GATHER_V -> c.MPI_Allgatherv(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, comm);
            case ALL_TO_ALL -> c.MPI_Alltoall(a.from, a.out, a.type, a.to, a.in, a.type, comm);
            case ALL_TO_ALL_V ->
                c.MPI_Alltoallv(a.from, out.counts, out.offsets, a.type, a.to, in.counts, in.offsets, a.type, comm);
            case ALL_TO_ALL_W ->
                c.MPI_Alltoallw(
                        a.from, out.counts, out.offsets, out.types, a.to, in.counts, in.offsets, in.types, comm);
            case REDUCE -> c.MPI_Reduce(a.from, a.to, a.out, a.type, a.op, a.root, comm);
            case ALL_REDUCE -> c.MPI_Allreduce(a.from, a.to, a.out, a.type, a.op, comm);
            case REDUCE_SCATTER -> c.MPI_Reduce_scatter_block(a.from, a.to, a.out, a.type, a.op, comm);
            case REDUCE_SCATTER_V -> c.MPI_Reduce_scatter(a.from, a.to, out.counts, a.type, a.op, comm);
            case SCAN -> c.MPI_Scan(a.from, a.to, a.out, a.type, a.op, comm);
            case EXCLUSIVE_SCAN -> c.MPI_Exscan(a.from, a.to, a.out, a.type, a.op, comm);
            case NEIGHBOUR_ALL_GATHER -> c.MPI_Neighbor_allgather(a.from, a.out, a.type, a.to, a.in, a.type, comm);
            case NEIGHBOUR_ALL_GATHER_V ->
                c.MPI_Neighbor_allgatherv(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, comm);
            case NEIGHBOUR_ALL_TO_ALL -> c.MPI_Neighbor_alltoall(a.from, a.out, a.type, a.to, a.in, a.type, comm);
            case NEIGHBOUR_ALL_TO_ALL_V ->
                c.MPI_Neighbor_alltoallv(
                        a.from, out.counts, out.offsets, a.type, a.to, in.counts, in.offsets, a.type, comm);
            case NEIGHBOUR_ALL_TO_ALL_W ->
                out.wideCounts
                        ? c.MPI_Neighbor_alltoallw_c(
                                a.from, out.counts, out.offsets, out.types, a.to, in.counts, in.offsets, in.types, comm)
                        : c.MPI_Neighbor_alltoallw(
                                a.from,
                                out.counts,
                                out.offsets,
                                out.types,
                                a.to,
                                in.counts,
                                in.offsets,
                                in.types,
                                comm);
        };
    }

    static int nonBlocking(Functions c, CollectiveArguments a, long comm, long request) {
        Table out = a.sendTable;
        Table in = a.receiveTable;
        return switch (a.kind) {
            case BARRIER -> c.MPI_Ibarrier(comm, request);
            case BROADCAST -> c.MPI_Ibcast(a.either(), a.out, a.type, a.root, comm, request);
            case GATHER -> c.MPI_Igather(a.from, a.out, a.type, a.to, a.in, a.type, a.root, comm, request);
            case SCATTER -> c.MPI_Iscatter(a.from, a.out, a.type, a.to, a.in, a.type, a.root, comm, request);
            case GATHER_V ->
                c.MPI_Igatherv(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, a.root, comm, request);
            case SCATTER_V ->
                c.MPI_Iscatterv(a.from, out.counts, out.offsets, a.type, a.to, a.in, a.type, a.root, comm, request);
            case ALL_GATHER -> c.MPI_Iallgather(a.from, a.out, a.type, a.to, a.in, a.type, comm, request);
            case ALL_GATHER_V ->
                c.MPI_Iallgatherv(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, comm, request);
            case ALL_TO_ALL -> c.MPI_Ialltoall(a.from, a.out, a.type, a.to, a.in, a.type, comm, request);
            case ALL_TO_ALL_V ->
                c.MPI_Ialltoallv(
                        a.from, out.counts, out.offsets, a.type, a.to, in.counts, in.offsets, a.type, comm, request);
            case ALL_TO_ALL_W ->
                c.MPI_Ialltoallw(
                        a.from,
                        out.counts,
                        out.offsets,
                        out.types,
                        a.to,
                        in.counts,
                        in.offsets,
                        in.types,
                        comm,
                        request);
            case REDUCE -> c.MPI_Ireduce(a.from, a.to, a.out, a.type, a.op, a.root, comm, request);
            case ALL_REDUCE -> c.MPI_Iallreduce(a.from, a.to, a.out, a.type, a.op, comm, request);
            case REDUCE_SCATTER -> c.MPI_Ireduce_scatter_block(a.from, a.to, a.out, a.type, a.op, comm, request);
            case REDUCE_SCATTER_V -> c.MPI_Ireduce_scatter(a.from, a.to, out.counts, a.type, a.op, comm, request);
            case SCAN -> c.MPI_Iscan(a.from, a.to, a.out, a.type, a.op, comm, request);
            case EXCLUSIVE_SCAN -> c.MPI_Iexscan(a.from, a.to, a.out, a.type, a.op, comm, request);
            case NEIGHBOUR_ALL_GATHER ->
                c.MPI_Ineighbor_allgather(a.from, a.out, a.type, a.to, a.in, a.type, comm, request);
            case NEIGHBOUR_ALL_GATHER_V ->
                c.MPI_Ineighbor_allgatherv(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, comm, request);
            case NEIGHBOUR_ALL_TO_ALL ->
                c.MPI_Ineighbor_alltoall(a.from, a.out, a.type, a.to, a.in, a.type, comm, request);
            case NEIGHBOUR_ALL_TO_ALL_V ->
                c.MPI_Ineighbor_alltoallv(
                        a.from, out.counts, out.offsets, a.type, a.to, in.counts, in.offsets, a.type, comm, request);
            case NEIGHBOUR_ALL_TO_ALL_W ->
                out.wideCounts
                        ? c.MPI_Ineighbor_alltoallw_c(
                                a.from,
                                out.counts,
                                out.offsets,
                                out.types,
                                a.to,
                                in.counts,
                                in.offsets,
                                in.types,
                                comm,
                                request)
                        : c.MPI_Ineighbor_alltoallw(
                                a.from,
                                out.counts,
                                out.offsets,
                                out.types,
                                a.to,
                                in.counts,
                                in.offsets,
                                in.types,
                                comm,
                                request);
        };
    }

    static int persistent(Functions c, CollectiveArguments a, long comm, long info, long request) {
        Table out = a.sendTable;
        Table in = a.receiveTable;
        return switch (a.kind) {
            case BARRIER -> c.MPI_Barrier_init(comm, info, request);
            case BROADCAST -> c.MPI_Bcast_init(a.either(), a.out, a.type, a.root, comm, info, request);
            case GATHER -> c.MPI_Gather_init(a.from, a.out, a.type, a.to, a.in, a.type, a.root, comm, info, request);
            case SCATTER -> c.MPI_Scatter_init(a.from, a.out, a.type, a.to, a.in, a.type, a.root, comm, info, request);
            case GATHER_V ->
                c.MPI_Gatherv_init(
                        a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, a.root, comm, info, request);
            case SCATTER_V ->
                c.MPI_Scatterv_init(
                        a.from, out.counts, out.offsets, a.type, a.to, a.in, a.type, a.root, comm, info, request);
            case ALL_GATHER -> c.MPI_Allgather_init(a.from, a.out, a.type, a.to, a.in, a.type, comm, info, request);
            case ALL_GATHER_V ->
                c.MPI_Allgatherv_init(a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, comm, info, request);
            case ALL_TO_ALL -> c.MPI_Alltoall_init(a.from, a.out, a.type, a.to, a.in, a.type, comm, info, request);
            case ALL_TO_ALL_V ->
                c.MPI_Alltoallv_init(
                        a.from,
                        out.counts,
                        out.offsets,
                        a.type,
                        a.to,
                        in.counts,
                        in.offsets,
                        a.type,
                        comm,
                        info,
                        request);
            case ALL_TO_ALL_W ->
                c.MPI_Alltoallw_init(
                        a.from,
                        out.counts,
                        out.offsets,
                        out.types,
                        a.to,
                        in.counts,
                        in.offsets,
                        in.types,
                        comm,
                        info,
                        request);
            case REDUCE -> c.MPI_Reduce_init(a.from, a.to, a.out, a.type, a.op, a.root, comm, info, request);
            case ALL_REDUCE -> c.MPI_Allreduce_init(a.from, a.to, a.out, a.type, a.op, comm, info, request);
            case REDUCE_SCATTER ->
                c.MPI_Reduce_scatter_block_init(a.from, a.to, a.out, a.type, a.op, comm, info, request);
            case REDUCE_SCATTER_V ->
                c.MPI_Reduce_scatter_init(a.from, a.to, out.counts, a.type, a.op, comm, info, request);
            case SCAN -> c.MPI_Scan_init(a.from, a.to, a.out, a.type, a.op, comm, info, request);
            case EXCLUSIVE_SCAN -> c.MPI_Exscan_init(a.from, a.to, a.out, a.type, a.op, comm, info, request);
            case NEIGHBOUR_ALL_GATHER ->
                c.MPI_Neighbor_allgather_init(a.from, a.out, a.type, a.to, a.in, a.type, comm, info, request);
            case NEIGHBOUR_ALL_GATHER_V ->
                c.MPI_Neighbor_allgatherv_init(
                        a.from, a.out, a.type, a.to, in.counts, in.offsets, a.type, comm, info, request);
            case NEIGHBOUR_ALL_TO_ALL ->
                c.MPI_Neighbor_alltoall_init(a.from, a.out, a.type, a.to, a.in, a.type, comm, info, request);
            case NEIGHBOUR_ALL_TO_ALL_V ->
                c.MPI_Neighbor_alltoallv_init(
                        a.from,
                        out.counts,
                        out.offsets,
                        a.type,
                        a.to,
                        in.counts,
                        in.offsets,
                        a.type,
                        comm,
                        info,
                        request);
            case NEIGHBOUR_ALL_TO_ALL_W ->
                c.MPI_Neighbor_alltoallw_init(
                        a.from,
                        out.counts,
                        out.offsets,
                        out.types,
                        a.to,
                        in.counts,
                        in.offsets,
                        in.types,
                        comm,
                        info,
                        request);
        };
    }
}
