package mpi;

import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.Graph;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. A buffer is an array of primitives or an NIO buffer, which counts from its element 0 whatever its
 * position.
 */
public class Comm extends ReductionCalls implements Freeable, Cloneable {
    public static final int TYPE_SHARED = 0;

    private final Keyed attributes = new Keyed();
    private @Nullable Request duplicating;

    Comm(@Nullable AnyCommunicator communicator) {
        bind(communicator);
    }

    @Override
    public Comm clone() {
        try {
            return dup();
        } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public Comm dup() throws MPIException {
        return twin(handler.call(() -> api().duplicate()));
    }

    /** Starts to duplicate. The result can be used once its {@link #getRequest()} has completed. */
    public Comm iDup() throws MPIException {
        Duplication<?> duplication = handler.call(() -> api().startDuplicate());
        Comm twin = twin(null);
        twin.expect(duplication);
        twin.duplicating = request(duplication);
        return twin;
    }

    public Comm dupWithInfo(Info info) throws MPIException {
        return twin(handler.call(() -> api().duplicate(Info.hints(info))));
    }

    public final @Nullable Request getRequest() {
        return duplicating;
    }

    public final int getSize() throws MPIException {
        try {
            return api().size();
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public final int getRank() throws MPIException {
        try {
            return api().rank();
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public static int compare(Comm comm1, Comm comm2) throws MPIException {
        return comm1.handler.call(() -> Group.code(comm1.api().compare(comm2.api())));
    }

    @Override
    public final void free() throws MPIException {
        release(AnyCommunicator::close);
    }

    public final void disconnect() throws MPIException {
        release(AnyCommunicator::disconnect);
    }

    public final boolean isNull() {
        return !isBound();
    }

    public void setInfo(Info info) throws MPIException {
        handler.run(() -> api().setHints(Info.hints(info)));
    }

    public Info getInfo() throws MPIException {
        return new Info(handler.call(() -> api().hints()));
    }

    public Group getGroup() throws MPIException {
        return new Group(handler.call(() -> api().group()));
    }

    public void setName(String name) throws MPIException {
        handler.run(() -> api().setName(name));
    }

    public String getName() throws MPIException {
        return handler.call(() -> api().name());
    }

    public final boolean isInter() throws MPIException {
        return handler.call(this::api) instanceof Intercommunicator;
    }

    /** Joins two groups, whose leaders talk on this communicator. */
    public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
            throws MPIException {
        return localComm.child(new Intercomm(localComm.handler.call(() -> localComm
                .group()
                .intercommunicator(localLeader, isNull() ? localComm.api() : api(), remoteLeader, tag))));
    }

    public final int pack(Object inbuf, int incount, Datatype type, byte[] outbuf, int position) throws MPIException {
        return handler.call(() -> type.type().pack(inbuf, 0, incount, outbuf, position));
    }

    public final int unpack(byte[] inbuf, int position, Object outbuf, int outcount, Datatype type)
            throws MPIException {
        return handler.call(() -> type.type().unpack(inbuf, position, outbuf, 0, outcount));
    }

    public final int packSize(int incount, Datatype type) throws MPIException {
        return handler.call(() -> type.type().packedSize(incount));
    }

    public static int createKeyval() throws MPIException {
        return Keyed.createKey();
    }

    public static void freeKeyval(int keyval) throws MPIException {
        Keyed.freeKey(keyval);
    }

    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        attributes.set(keyval, value, handler);
    }

    public void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval, handler);
    }

    public final @Nullable Object getAttr(int keyval) throws MPIException {
        Mpi mpi = handler.call(() -> api().mpi());
        return switch (keyval) {
            case MPI.TAG_UB -> mpi.maxTag();
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            case MPI.WTIME_IS_GLOBAL -> mpi.isTimeGlobal();
            case MPI.APPNUM -> boxed(mpi.applicationNumber());
            case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
            case MPI.UNIVERSE_SIZE -> boxed(mpi.universeSize());
            default -> attributes.get(keyval, handler);
        };
    }

    public final int getTopology() throws MPIException {
        AnyCommunicator communicator = handler.call(this::api);
        if (communicator instanceof Cartesian) {
            return MPI.CART;
        }
        if (communicator instanceof Graph) {
            return MPI.GRAPH;
        }
        return communicator instanceof DistributedGraph ? MPI.DIST_GRAPH : MPI.UNDEFINED;
    }

    public final void abort(int errorcode) throws MPIException {
        handler.run(() -> MPI.BINDING.abort(errorcode));
    }

    public void setErrhandler(Errhandler errhandler) throws MPIException {
        handler = Objects.requireNonNull(errhandler, "errhandler");
    }

    public Errhandler getErrhandler() throws MPIException {
        return handler;
    }

    public void callErrhandler(int errorCode) throws MPIException {
        handler.invoke(errorCode);
    }

    public static void reduceLocal(Object inBuf, Object inOutBuf, int count, Datatype type, Op op) throws MPIException {
        MPI.run(() -> MPI.BINDING
                .mpi()
                .reduce(op.operands(inBuf, count, type), op.operands(inOutBuf, count, type), op.reduction(type)));
    }

    /** A null handle of this one's class. */
    Comm blank() {
        return new Comm(null);
    }

    /** A new communicator has its parent's error handler. */
    final <C extends Comm> C child(C made) {
        made.handler = handler;
        return made;
    }

    private Comm twin(@Nullable AnyCommunicator duplicate) {
        Comm twin = child(blank());
        twin.bind(duplicate);
        attributes.copyTo(twin.attributes);
        return twin;
    }

    private void release(Consumer<AnyCommunicator> how) throws MPIException {
        if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
            throw handler.raise(MPI.ERR_COMM, "a predefined communicator cannot be freed");
        }

        handler.run(() -> how.accept(api()));
        bind(null);
    }

    private static @Nullable Integer boxed(OptionalInt value) {
        return value.isPresent() ? value.getAsInt() : null;
    }
}
