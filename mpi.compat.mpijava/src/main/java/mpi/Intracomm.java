package mpi;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.compat.Topologies;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. Where a rank gets no new communicator, it gets null. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Intracomm extends Comm {
    Intracomm(@Nullable Communicator communicator) {
        super(communicator);
    }

    public @Nullable Intracomm Split(int colour, int key) {
        return MPI.call(() -> single().splitIf(colour != MPI.UNDEFINED, colour, key))
                .map(Intracomm::new)
                .orElse(null);
    }

    public @Nullable Intracomm Create(Group group) {
        return MPI.call(() -> single().create(group.members()))
                .map(Intracomm::new)
                .orElse(null);
    }

    public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
        return MPI.call(() -> Optional.ofNullable(Topologies.grid(single(), dims, periods, reorder)))
                .map(Cartcomm::new)
                .orElse(null);
    }

    public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
        return MPI.call(() -> Optional.ofNullable(Topologies.graph(single(), index, edges, reorder)))
                .map(Graphcomm::new)
                .orElse(null);
    }

    public void Barrier() {
        try {
            api().barrier();
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public void Bcast(Object buf, int offset, int count, Datatype type, int root) {
        try {
            if (type.isObjects()) {
                objects().broadcast(new Items(buf, offset, count, type), root);
            } else if (buf instanceof mpjbuf.Buffer packed) {
                Packed.broadcast(api(), packed, root);
            } else {
                api().broadcast(type.span(buf, offset, count), root);
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public void Gather(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        gather(
                new Items(sendbuf, sendoffset, sendcount, sendtype),
                new Items(recvbuf, recvoffset, recvcount, recvtype),
                root);
    }

    public void Gatherv(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            int[] recvdispls,
            Datatype recvtype,
            int root) {
        gather(
                new Items(sendbuf, sendoffset, sendcount, sendtype),
                new Items(recvbuf, recvoffset, recvcounts, recvdispls, recvtype),
                root);
    }

    public void Scatter(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        scatter(
                new Items(sendbuf, sendoffset, sendcount, sendtype),
                new Items(recvbuf, recvoffset, recvcount, recvtype),
                root);
    }

    public void Scatterv(
            Object sendbuf,
            int sendoffset,
            int[] sendcounts,
            int[] senddispls,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        scatter(
                new Items(sendbuf, sendoffset, sendcounts, senddispls, sendtype),
                new Items(recvbuf, recvoffset, recvcount, recvtype),
                root);
    }

    public void Allgather(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        allGather(
                new Items(sendbuf, sendoffset, sendcount, sendtype),
                new Items(recvbuf, recvoffset, recvcount, recvtype));
    }

    public void Allgatherv(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            int[] recvdispls,
            Datatype recvtype) {
        allGather(
                new Items(sendbuf, sendoffset, sendcount, sendtype),
                new Items(recvbuf, recvoffset, recvcounts, recvdispls, recvtype));
    }

    public void Alltoall(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        allToAll(
                new Items(sendbuf, sendoffset, sendcount, sendtype),
                new Items(recvbuf, recvoffset, recvcount, recvtype));
    }

    public void Alltoallv(
            Object sendbuf,
            int sendoffset,
            int[] sendcounts,
            int[] senddispls,
            Datatype sendtype,
            Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            int[] recvdispls,
            Datatype recvtype) {
        allToAll(
                new Items(sendbuf, sendoffset, sendcounts, senddispls, sendtype),
                new Items(recvbuf, recvoffset, recvcounts, recvdispls, recvtype));
    }

    public void Reduce(
            Object sendbuf, int sendoffset, Object recvbuf, int recvoffset, int count, Datatype type, Op op, int root) {
        try {
            if (type.isObjects()) {
                Object[] result = objects().combine(sendbuf, sendoffset, count, type, op, Rank() == root ? Size() : 0);
                if (Rank() == Objects.checkIndex(root, Size())) {
                    new Items(recvbuf, recvoffset, count, type).put(0, result);
                }
            } else {
                calls().reduce(
                                sendbuf,
                                type.bytes(sendoffset),
                                recvbuf,
                                type.bytes(recvoffset),
                                count,
                                type.type(),
                                op.on(type),
                                root);
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public void Allreduce(
            Object sendbuf, int sendoffset, Object recvbuf, int recvoffset, int count, Datatype type, Op op) {
        try {
            if (type.isObjects()) {
                new Items(recvbuf, recvoffset, count, type)
                        .put(0, objects().combine(sendbuf, sendoffset, count, type, op, Size()));
            } else {
                calls().allReduce(
                                sendbuf,
                                type.bytes(sendoffset),
                                recvbuf,
                                type.bytes(recvoffset),
                                count,
                                type.type(),
                                op.on(type));
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public void Scan(Object sendbuf, int sendoffset, Object recvbuf, int recvoffset, int count, Datatype type, Op op) {
        try {
            if (type.isObjects()) {
                new Items(recvbuf, recvoffset, count, type)
                        .put(0, objects().combine(sendbuf, sendoffset, count, type, op, Rank() + 1));
            } else {
                calls().scan(
                                sendbuf,
                                type.bytes(sendoffset),
                                recvbuf,
                                type.bytes(recvoffset),
                                count,
                                type.type(),
                                op.on(type));
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public void Reduce_scatter(
            Object sendbuf, int sendoffset, Object recvbuf, int recvoffset, int[] counts, Datatype type, Op op) {
        try {
            if (type.isObjects()) {
                Object[] all = objects()
                        .combine(
                                sendbuf,
                                sendoffset,
                                Arrays.stream(counts, 0, Size()).sum(),
                                type,
                                op,
                                Size());
                int first = Arrays.stream(counts, 0, Rank()).sum() * type.Size();
                new Items(recvbuf, recvoffset, counts[Rank()], type)
                        .put(0, Arrays.copyOfRange(all, first, first + counts[Rank()] * type.Size()));
            } else {
                calls().reduceScatter(
                                sendbuf,
                                type.bytes(sendoffset),
                                recvbuf,
                                type.bytes(recvoffset),
                                counts,
                                type.type(),
                                op.on(type));
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private void gather(Items send, Items receive, int root) {
        try {
            if (send.isObjects() || receive.isObjects()) {
                objects().gather(send, receive, root);
            } else {
                calls().gather(send.part(), receive.part(), root);
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private void scatter(Items send, Items receive, int root) {
        try {
            if (send.isObjects() || receive.isObjects()) {
                objects().scatter(send, receive, root);
            } else {
                calls().scatter(send.part(), receive.part(), root);
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private void allGather(Items send, Items receive) {
        try {
            if (send.isObjects() || receive.isObjects()) {
                objects().allGather(send, receive);
            } else {
                calls().allGather(send.part(), receive.part());
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private void allToAll(Items send, Items receive) {
        try {
            if (send.isObjects() || receive.isObjects()) {
                objects().allToAll(send, receive);
            } else {
                calls().allToAll(send.part(), receive.part());
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private ObjectCalls objects() {
        return new ObjectCalls(single());
    }
}
