package mpi;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.compat.Binding;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Messages of {@link MPI#OBJECT}. A receive may be posted before anyone knows their size, so each is two messages. A
 * label goes the usual way, and is matched, probed and cancelled as any other: it has one byte for each object, after a
 * head that tells where to collect them. The serialised objects wait on a private duplicate of the world.
 */
final class Parcels {
    /** A mark that tells a label from other data, the sender's rank in the world, and the parcel's tag. */
    private static final int HEAD = 3 * Integer.BYTES;

    private static final int MARK = 0x4f424a53;

    /** A larger parcel waits for its receive to be posted, so that a quick sender does not fill its heap. */
    private static final int EAGER_BYTES = 1 << 17;

    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static volatile @Nullable Communicator channel;

    private Parcels() {}

    static void open(Communicator world) {
        channel = world.duplicate();
    }

    /** Once all ranks are here, every parcel that will be collected has been. */
    static void close() {
        try (Communicator last = channel()) {
            channel = null;
            last.barrier();
        }
    }

    static int objectsIn(long labelBytes) {
        return (int) Math.max(0, labelBytes - HEAD);
    }

    static Request send(AnyCommunicator comm, Items items, int destination, int tag, SendMode mode) {
        Communicator world = channel();
        Object[] objects = items.take(0);
        byte[] parcel = world.objects().encode(objects);
        int serial = Math.floorMod(SERIAL.getAndIncrement(), world.mpi().maxTag());
        ByteBuffer label = ByteBuffer.allocate(HEAD + objects.length)
                .putInt(MARK)
                .putInt(world.rank())
                .putInt(serial);
        boolean waits = mode == SendMode.STANDARD && parcel.length > EAGER_BYTES;
        org.backplane.mpi.Request sent =
                comm.async().send(Span.of(label.array()), destination, tag, waits ? SendMode.SYNCHRONOUS : mode);
        if (destination != Mpi.NO_RANK) {
            org.backplane.mpi.Group peers = comm instanceof Intercommunicator both ? both.remoteGroup() : comm.group();
            // Freed and not dropped, so that it moves on while its sender computes.
            new Pending(world.async().send(Span.of(parcel), peers.process(destination), serial)).free();
        }
        return new Request(new Pending(sent), MPI.BYTE, null);
    }

    static Request receive(AnyCommunicator comm, Items items, int source, int tag) {
        ByteBuffer label = ByteBuffer.allocate(HEAD + items.places(0).length);
        return new Request(
                new Pending(comm.async().receive(Span.of(label.array()), source, tag)),
                MPI.OBJECT,
                found -> collect(found, label, items));
    }

    private static Communicator channel() {
        return Refusal.ifNull(channel, ErrorClass.UNAVAILABLE, "world");
    }

    /** Fetches the objects of a label that has arrived. */
    private static void collect(org.backplane.mpi.Status found, ByteBuffer label, Items items) {
        if (found.source() == Mpi.NO_RANK) {
            return;
        }
        if (found.count() < HEAD || label.getInt(0) != MARK) {
            throw new MPIException(
                    "the message from rank " + found.source() + " has no objects; use the type that was sent");
        }

        Communicator world = channel();
        try (Message parcel =
                world.match(ElementType.BYTE, label.getInt(Integer.BYTES), label.getInt(2 * Integer.BYTES))) {
            byte[] bytes = new byte[Math.toIntExact(parcel.status().count())];
            parcel.receive(Span.of(bytes));
            items.put(0, world.objects().decode(bytes, 0, bytes.length, Binding.anything(Object[].class)));
        }
    }
}
