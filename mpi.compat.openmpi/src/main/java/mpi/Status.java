package mpi;

import org.backplane.mpi.compat.Type;

/** What a receive, a probe or an access to a file has found. */
public final class Status {
    private final int source;
    private final int tag;
    private long bytes;
    private boolean cancelled;
    private int index;

    /** Describes an outcome that is counted in elements of a type. */
    Status(org.backplane.mpi.Status found, Type type) {
        source = MPI.WILDCARDS.fromRank(found.source());
        tag = MPI.WILDCARDS.fromTag(found.tag());
        bytes = type.bytes(found);
        cancelled = found.cancelled();
    }

    public int getCount(Datatype datatype) throws MPIException {
        try {
            return narrow(datatype.type().items(bytes));
        } catch (RuntimeException e) {
            throw MPI.COMM_WORLD.handler.raise(e);
        }
    }

    public boolean isCancelled() throws MPIException {
        return cancelled;
    }

    public int getElements(Datatype datatype) throws MPIException {
        return narrow(getElementsX(datatype).getCount());
    }

    public Count getElementsX(Datatype datatype) throws MPIException {
        long elements = MPI.call(() -> datatype.type().elements(bytes));
        return new Count(elements == Type.PARTIAL ? MPI.UNDEFINED : elements);
    }

    public void setElements(Datatype datatype, int count) throws MPIException {
        setElementsX(datatype, new Count(count));
    }

    public void setElementsX(Datatype datatype, Count count) throws MPIException {
        if (count.getCount() < 0) {
            throw MPI.COMM_WORLD.handler.raise(MPI.ERR_COUNT, "a status cannot have " + count.getCount() + " elements");
        }

        bytes = MPI.call(() -> datatype.type().bytesOf(count.getCount()));
    }

    public void setCancelled(boolean flag) throws MPIException {
        cancelled = flag;
    }

    public int getSource() {
        return source;
    }

    public int getTag() {
        return tag;
    }

    /** Always {@link MPI#SUCCESS}, since a failure is thrown. */
    public int getError() {
        return MPI.SUCCESS;
    }

    /** Which of several requests this is the status of. */
    public int getIndex() {
        return index;
    }

    Status at(int position) {
        index = position;
        return this;
    }

    private static int narrow(long count) {
        return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
    }
}
