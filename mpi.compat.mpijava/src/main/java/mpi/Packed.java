package mpi;

import mpjbuf.Buffer;
import mpjbuf.BufferException;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Message;
import org.backplane.mpi.compat.Pending;

/** The calls on a {@link Buffer}, whose bytes travel as they are. */
final class Packed {
    private Packed() {}

    static void pack(Object buf, int offset, int count, Datatype type, Buffer packed, int position) {
        if (position == 0) {
            access(packed::clear);
        }
        packed.setSize(position);
        if (type.isObjects()) {
            Object[] objects = new Items(buf, offset, count, type).take(0);
            access(() -> packed.write(objects, 0, objects.length));
        } else {
            byte[] bytes = new byte[type.type().packedSize(count)];
            type.type().pack(buf, type.bytes(offset), count, bytes, 0);
            access(() -> packed.write(bytes, 0, bytes.length));
        }
    }

    static void unpack(Buffer packed, Object buf, int offset, int count, Datatype type) {
        if (type.isObjects()) {
            Items items = new Items(buf, offset, count, type);
            Object[] objects = new Object[items.places(0).length];
            access(() -> packed.read(objects, 0, objects.length));
            items.put(0, objects);
        } else {
            byte[] bytes = new byte[type.type().packedSize(count)];
            access(() -> packed.read(bytes, 0, bytes.length));
            type.type().unpack(bytes, 0, buf, type.bytes(offset), count);
        }
    }

    static Span<Object> contents(Buffer packed) {
        return MPI.BYTE.span(packed.getDynamicBuffer(), 0, packed.getSize());
    }

    static Status receive(AnyCommunicator comm, Buffer packed, int source, int tag) {
        try (Message message = comm.match(ElementType.BYTE, source, tag)) {
            makeRoom(packed, Math.toIntExact(message.status().count()));
            message.receive(contents(packed));
            return new Status(message.status(), MPI.PACKED);
        }
    }

    /** The message's size is not known yet, so it must fit the buffer's capacity. */
    static Request startReceive(AnyCommunicator comm, Buffer packed, int source, int tag) {
        return new Request(
                new Pending(comm.async().receive(Span.of(packed.getDynamicBuffer()), source, tag)),
                MPI.PACKED,
                found -> holds(packed, (int) found.count()));
    }

    static void broadcast(AnyCommunicator comm, Buffer packed, int root) {
        int[] size = {packed.getSize()};
        comm.broadcast(Span.of(size), root);
        if (comm.rank() != root) {
            makeRoom(packed, size[0]);
        }
        comm.broadcast(contents(packed), root);
    }

    /** The array is a new one, since a send may still be reading the old. */
    private static void makeRoom(Buffer packed, int size) {
        packed.setDynamicBuffer(new byte[Math.max(size, packed.getCapacity())]);
        holds(packed, size);
    }

    private static void holds(Buffer packed, int size) {
        packed.setSize(size);
        access(packed::commit);
    }

    private static void access(Access access) {
        try {
            access.run();
        } catch (BufferException e) {
            throw new MPIException(e);
        }
    }

    private interface Access {
        void run() throws BufferException;
    }
}
