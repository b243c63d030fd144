package org.backplane.benchmarks.loops;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.nio.DoubleBuffer;
import java.util.Map;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/** JNA's direct mapping over primitives, which is the fastest that JNA offers. */
@SuppressWarnings("checkstyle:MethodName") // JNA finds a function by its method's name.
public final class JnaLoops extends BareLoops {
    /** {@code RTLD_LAZY} alone: by default JNA would make the library's symbols global. */
    private static final Map<String, Object> PRIVATELY = Map.of(Library.OPTION_OPEN_FLAGS, 1);

    private static boolean registered;

    private final DoubleBuffer outPool;
    private final DoubleBuffer inPool;

    public JnaLoops(Rig rig) {
        super(rig);
        register(rig.library().toString());
        outPool = rig.out().elements(false);
        inPool = rig.in().elements(false);
    }

    private static void register(String library) {
        if (!registered) {
            Native.register(JnaLoops.class, NativeLibrary.getInstance(library, PRIVATELY));
            registered = true;
        }
    }

    @Override
    void send() {
        stage();
        MPI_Send(out, count, type, peer, TAG, world);
    }

    @Override
    void receive() {
        MPI_Recv(in, count, type, peer, TAG, world, noStatus);
        deliver();
    }

    @Override
    void sendReceive() {
        stage();
        MPI_Sendrecv(out, count, type, peer, TAG, in, count, type, peer, TAG, world, noStatus);
        deliver();
    }

    @Override
    void sum() {
        stage();
        MPI_Allreduce(out, in, count, type, sum, world);
        deliver();
    }

    @Override
    void startSend(int slot) {
        MPI_Isend(message(out, slot), count, type, peer, TAG, world, request(slot));
    }

    @Override
    void startReceive(int slot) {
        MPI_Irecv(message(in, slot), count, type, peer, TAG, world, request(slot));
    }

    @Override
    void awaitAll() {
        MPI_Waitall(Operation.WINDOW, requests, noStatuses);
    }

    private void stage() {
        if (copies) {
            outPool.put(0, outArray, 0, count);
        }
    }

    private void deliver() {
        if (copies) {
            inPool.get(0, inArray, 0, count);
        }
    }

    private static native int MPI_Send(long data, int count, long type, int peer, int tag, long world);

    private static native int MPI_Recv(long data, int count, long type, int peer, int tag, long world, long status);

    private static native int MPI_Sendrecv(
            long out,
            int outCount,
            long outType,
            int destination,
            int outTag,
            long in,
            int inCount,
            long inType,
            int source,
            int inTag,
            long world,
            long status);

    private static native int MPI_Allreduce(long out, long in, int count, long type, long op, long world);

    private static native int MPI_Isend(long data, int count, long type, int peer, int tag, long world, long request);

    private static native int MPI_Irecv(long data, int count, long type, int peer, int tag, long world, long request);

    private static native int MPI_Waitall(int count, long requests, long statuses);
}
