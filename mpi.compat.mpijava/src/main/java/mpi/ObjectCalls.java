package mpi;

import java.util.List;
import java.util.stream.IntStream;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Expected;
import org.backplane.mpi.compat.Binding;

/** The collective calls on {@link MPI#OBJECT}, in which each rank's items travel as one array. */
final class ObjectCalls {
    private final Communicator comm;
    private final Expected<Object[]> arrays = Binding.anything(Object[].class);

    ObjectCalls(Communicator comm) {
        this.comm = comm;
    }

    void broadcast(Items data, int root) {
        Object[] objects = comm.objects().broadcast(comm.rank() == root ? data.take(0) : null, arrays, root);
        data.put(0, objects);
    }

    void gather(Items send, Items receive, int root) {
        putAll(comm.objects().gather(send.take(0), arrays, root), receive);
    }

    void scatter(Items send, Items receive, int root) {
        receive.put(0, comm.objects().scatter(comm.rank() == root ? takeAll(send) : null, arrays, root));
    }

    void allGather(Items send, Items receive) {
        putAll(comm.objects().allGather(send.take(0), arrays), receive);
    }

    void allToAll(Items send, Items receive) {
        List<Object[]> parts = takeAll(send);
        for (int root = 0; root < comm.size(); root++) {
            receive.put(root, comm.objects().scatter(parts, arrays, root));
        }
    }

    /**
     * Combines the items of the first {@code ranks} ranks, and gives them in order. A rank that wants none passes 0.
     */
    Object[] combine(Object buf, int offset, int count, Datatype type, Op op, int ranks) {
        User_function function = op.function();
        Items send = new Items(buf, offset, count, type);
        List<Object[]> parts = comm.objects().allGather(send.take(0), arrays);
        if (ranks == 0) {
            return new Object[0];
        }

        Object[] result = send.spread(parts.get(ranks - 1));
        for (int rank = ranks - 2; rank >= 0; rank--) {
            function.Call(send.spread(parts.get(rank)), 0, result, 0, count, type);
        }
        return new Items(result, 0, count, type).take(0);
    }

    private List<Object[]> takeAll(Items send) {
        return IntStream.range(0, comm.size()).mapToObj(send::take).toList();
    }

    private static void putAll(List<Object[]> parts, Items receive) {
        for (int rank = 0; rank < parts.size(); rank++) {
            receive.put(rank, parts.get(rank));
        }
    }
}
