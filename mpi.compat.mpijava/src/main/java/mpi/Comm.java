package mpi;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Graph;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.compat.Calls;
import org.backplane.mpi.compat.Groups;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Spans;
import org.backplane.mpi.compat.Type;
import org.jspecify.annotations.Nullable;

/** A communicator. A buffer is an array, and an offset counts its elements. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Comm {
    /** The ranks on this side. */
    public Group group = MPI.GROUP_NULL;

    private final Set<Integer> deleted = ConcurrentHashMap.newKeySet();
    private @Nullable Calls calls;

    Comm(@Nullable AnyCommunicator communicator) {
        bind(communicator);
    }

    public int Size() {
        try {
            return api().size();
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public int Rank() {
        try {
            return api().rank();
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public Group Group() {
        return new Group(MPI.call(() -> api().group()));
    }

    public static int Compare(Comm comm1, Comm comm2) {
        return MPI.call(() -> Group.code(comm1.api().compare(comm2.api())));
    }

    /** Duplicates the communicator. Collective. */
    @Override
    public Object clone() {
        return MPI.call(() -> wrap(api().duplicate()));
    }

    public void Free() {
        if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
            throw new MPIException("a predefined communicator cannot be freed");
        }

        MPI.run(() -> api().close());
        bind(null);
    }

    /** Whether it has been freed. MPJ Express lacks this. */
    public boolean Is_null() {
        return calls == null;
    }

    public boolean Test_inter() {
        return MPI.call(this::api) instanceof Intercommunicator;
    }

    public int Topo_test() {
        AnyCommunicator communicator = MPI.call(this::api);
        if (communicator instanceof Cartesian) {
            return MPI.CART;
        }
        return communicator instanceof Graph ? MPI.GRAPH : MPI.UNDEFINED;
    }

    /** Joins two groups, whose leaders talk on this communicator. */
    public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag) {
        return new Intercomm(MPI.call(() -> localComm
                .single()
                .intercommunicator(localLeader, Is_null() ? localComm.api() : api(), remoteLeader, tag)));
    }

    /** The value of {@link MPI#TAG_UB}, {@link MPI#HOST} or {@link MPI#IO}, which are the only keys. */
    public Object Attr_get(int keyval) {
        if (deleted.contains(keyval)) {
            throw new MPIException("the attribute " + keyval + " has been deleted from this communicator");
        }
        return switch (keyval) {
            case MPI.TAG_UB -> MPI.call(() -> api().mpi().maxTag());
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            default -> throw new MPIException("there is no key " + keyval + "; use MPI.TAG_UB, HOST or IO");
        };
    }

    public void Attr_delete(int keyval) {
        deleted.add(keyval);
    }

    public void Abort(int errorcode) {
        MPI.run(() -> MPI.BINDING.abort(errorcode));
    }

    public void Send(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        send(buf, offset, count, type, dest, tag, SendMode.STANDARD);
    }

    public void Bsend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        send(buf, offset, count, type, dest, tag, SendMode.BUFFERED);
    }

    public void Ssend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        send(buf, offset, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public void Rsend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        send(buf, offset, count, type, dest, tag, SendMode.READY);
    }

    public Request Isend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return startSend(buf, offset, count, type, dest, tag, SendMode.STANDARD);
    }

    public Request Ibsend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return startSend(buf, offset, count, type, dest, tag, SendMode.BUFFERED);
    }

    public Request Issend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return startSend(buf, offset, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public Request Irsend(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return startSend(buf, offset, count, type, dest, tag, SendMode.READY);
    }

    public Prequest Send_init(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return new Prequest(() -> startSend(buf, offset, count, type, dest, tag, SendMode.STANDARD));
    }

    public Prequest Bsend_init(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return new Prequest(() -> startSend(buf, offset, count, type, dest, tag, SendMode.BUFFERED));
    }

    public Prequest Ssend_init(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return new Prequest(() -> startSend(buf, offset, count, type, dest, tag, SendMode.SYNCHRONOUS));
    }

    public Prequest Rsend_init(Object buf, int offset, int count, Datatype type, int dest, int tag) {
        return new Prequest(() -> startSend(buf, offset, count, type, dest, tag, SendMode.READY));
    }

    public Status Recv(Object buf, int offset, int count, Datatype type, int source, int tag) {
        try {
            if (buf instanceof mpjbuf.Buffer packed) {
                return Packed.receive(api(), packed, rank(source), tag(tag));
            }
            return type.isObjects()
                    ? Irecv(buf, offset, count, type, source, tag).Wait()
                    : new Status(api().receive(type.received(buf, offset, count), rank(source), tag(tag)), type);
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public Request Irecv(Object buf, int offset, int count, Datatype type, int source, int tag) {
        try {
            if (buf instanceof mpjbuf.Buffer packed) {
                return Packed.startReceive(api(), packed, rank(source), tag(tag));
            }
            return type.isObjects()
                    ? Parcels.receive(
                            api(),
                            new Items(buf, offset, Datatype.room(buf, offset, count), type),
                            rank(source),
                            tag(tag))
                    : new Request(
                            new Pending(
                                    api().async().receive(type.received(buf, offset, count), rank(source), tag(tag))),
                            type,
                            null);
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public Prequest Recv_init(Object buf, int offset, int count, Datatype type, int source, int tag) {
        return new Prequest(() -> Irecv(buf, offset, count, type, source, tag));
    }

    public Status Sendrecv(
            Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        try {
            if (sendtype.isObjects() || recvtype.isObjects() || recvbuf instanceof mpjbuf.Buffer) {
                Request sent = Isend(sendbuf, sendoffset, sendcount, sendtype, dest, sendtag);
                Status status = Recv(recvbuf, recvoffset, recvcount, recvtype, source, recvtag);
                sent.Wait();
                return status;
            }

            Span<Object> in = recvtype.received(recvbuf, recvoffset, recvcount);
            Span<Object> out = Spans.apart(sendtype.sent(sendbuf, sendoffset, sendcount), in);
            return new Status(api().sendReceive(out, rank(dest), sendtag, in, rank(source), tag(recvtag)), recvtype);
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public Status Sendrecv_replace(
            Object buf, int offset, int count, Datatype type, int dest, int sendtag, int source, int recvtag) {
        return Sendrecv(buf, offset, count, type, dest, sendtag, buf, offset, count, type, source, recvtag);
    }

    public Status Probe(int source, int tag) {
        return new Status(MPI.call(() -> api().probe(ElementType.BYTE, rank(source), tag(tag))), MPI.BYTE);
    }

    public @Nullable Status Iprobe(int source, int tag) {
        return MPI.call(() -> api().tryProbe(ElementType.BYTE, rank(source), tag(tag)))
                .map(found -> new Status(found, MPI.BYTE))
                .orElse(null);
    }

    /** It is 0 for objects, for which a buffer grows. */
    public int Pack_size(int incount, Datatype type) {
        return MPI.call(() -> type.isObjects() ? 0 : type.type().packedSize(incount));
    }

    /** The buffer then ends with these items. */
    public int Pack(Object inbuf, int offset, int incount, Datatype type, mpjbuf.Buffer outbuf, int position) {
        MPI.run(() -> Packed.pack(inbuf, offset, incount, type, outbuf, position));
        return outbuf.getSize();
    }

    /** Takes what is next in the buffer, whatever the position, as MPJ Express does. */
    public int Unpack(mpjbuf.Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype type) {
        MPI.run(() -> Packed.unpack(inbuf, outbuf, offset, outcount, type));
        return position + Pack_size(outcount, type);
    }

    /** mpiJava's own form, which MPJ Express lacks. */
    public int Pack(Object inbuf, int offset, int incount, Datatype type, byte[] outbuf, int position) {
        return MPI.call(() -> packable(type).pack(inbuf, type.bytes(offset), incount, outbuf, position));
    }

    /** mpiJava's own form, which MPJ Express lacks. */
    public int Unpack(byte[] inbuf, int position, Object outbuf, int offset, int outcount, Datatype type) {
        return MPI.call(() -> packable(type).unpack(inbuf, position, outbuf, type.bytes(offset), outcount));
    }

    /** Makes this the handle of a communicator, or null. */
    final void bind(@Nullable AnyCommunicator communicator) {
        calls = communicator == null ? null : new Calls(communicator, false);
        group = new Group(communicator == null ? null : communicator.group());
    }

    final Calls calls() {
        if (calls == null) {
            // Before Init and after Finalize, that is the thing to tell.
            MPI.BINDING.mpi();
        }
        return Refusal.ifNull(calls, ErrorClass.COMMUNICATOR, "communicator");
    }

    final AnyCommunicator api() {
        return calls().all();
    }

    final Communicator single() {
        return Groups.single(api());
    }

    private static Comm wrap(AnyCommunicator made) {
        if (made instanceof Cartesian grid) {
            return new Cartcomm(grid);
        }
        if (made instanceof Graph graph) {
            return new Graphcomm(graph);
        }
        return made instanceof Intercommunicator both ? new Intercomm(both) : new Intracomm((Communicator) made);
    }

    private static Type packable(Datatype type) {
        if (type.isObjects()) {
            throw new MPIException(
                    "objects have no size to pack them by; pack them into an mpjbuf.Buffer, which grows");
        }
        return type.type();
    }

    private void send(Object buf, int offset, int count, Datatype type, int dest, int tag, SendMode mode) {
        try {
            if (type.isObjects()) {
                startSend(buf, offset, count, type, dest, tag, mode).Wait();
            } else {
                api().send(type.sent(buf, offset, count), rank(dest), tag, mode);
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private Request startSend(Object buf, int offset, int count, Datatype type, int dest, int tag, SendMode mode) {
        try {
            return type.isObjects()
                    ? Parcels.send(api(), new Items(buf, offset, count, type), rank(dest), tag, mode)
                    : new Request(
                            new Pending(api().async().send(type.sent(buf, offset, count), rank(dest), tag, mode)),
                            type,
                            null);
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private static int rank(int rank) {
        return MPI.WILDCARDS.toRank(rank);
    }

    private static int tag(int tag) {
        return MPI.WILDCARDS.toTag(tag);
    }
}
