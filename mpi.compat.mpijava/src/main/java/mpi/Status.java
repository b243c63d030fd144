package mpi;

/** What a receive or a probe has found. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Status {
    public int source = MPI.UNDEFINED;
    public int tag;

    /** Which of several requests this is the status of. */
    public int index;

    /**
     * The array elements that were received. A probe does not know their type, and counts bytes: use
     * {@link #Get_count}.
     */
    public int count;

    /** The same as {@link #count}. */
    public int numEls;

    public int countInBytes;
    private long bytes;
    private boolean cancelled;

    public Status() {}

    /** Describes what a span of a type has received, or for objects what their label has. */
    Status(org.backplane.mpi.Status found, Datatype type) {
        source = MPI.WILDCARDS.fromRank(found.source());
        tag = MPI.WILDCARDS.fromTag(found.tag());
        cancelled = found.cancelled();
        bytes = type.isObjects() ? found.count() : type.type().bytes(found);
        count = type.isObjects() ? Parcels.objectsIn(bytes) : (int) found.count();
        numEls = count;
        countInBytes = (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    public int Get_count(Datatype datatype) {
        return narrow(datatype.type().items(bytesAs(datatype)));
    }

    public int Get_elements(Datatype datatype) {
        return narrow(datatype.type().elements(bytesAs(datatype)));
    }

    public boolean Test_cancelled() {
        return cancelled;
    }

    /** Does nothing: a status holds nothing but Java memory. */
    public void free() {}

    Status at(int position) {
        index = position;
        return this;
    }

    private long bytesAs(Datatype type) {
        return type.isObjects() ? type.bytes(Parcels.objectsIn(bytes)) : bytes;
    }

    private static int narrow(long count) {
        return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
    }
}
