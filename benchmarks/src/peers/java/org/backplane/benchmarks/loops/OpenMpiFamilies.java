package org.backplane.benchmarks.loops;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import mpi.Datatype;
import mpi.File;
import mpi.GraphComm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.Win;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/**
 * The families of calls through Open MPI's own Java binding. Its buffered sends use the buffer of {@code families.c}.
 */
public final class OpenMpiFamilies extends JavaFamilies {
    private final Intracomm world;
    private final Object out;
    private final Object in;
    private final DoubleBuffer directOut;
    private final DoubleBuffer directIn;

    public OpenMpiFamilies(Rig rig) throws MPIException {
        super(rig);
        world = OpenMpiBinding.world(rig);
        directOut = rig.out().elements(false);
        directIn = rig.in().elements(false);
        out = rig.arrays() ? rig.out().array() : directOut;
        in = rig.arrays() ? rig.in().array() : directIn;
        switch (operation) {
            case ASYNC_ALL_REDUCE ->
                define(() -> world.iAllReduce(directOut, directIn, count, MPI.DOUBLE, MPI.SUM)
                        .waitFor());
            case PERSISTENT_EXCHANGE -> persistentExchange();
            case NEIGHBOURS -> neighbours();
            case ALL_TO_ALL_W -> allToAllW();
            case MATCHED_PROBE -> matchedProbe();
            case BUFFERED_SEND ->
                definePingPong(
                        () -> world.bSend(out, count, MPI.DOUBLE, peer, TAG),
                        () -> world.recv(in, count, MPI.DOUBLE, peer, TAG));
            case STRIDED, STRIDED_1K, PACK -> strided();
            case USER_REDUCTION -> userReduction();
            case COMPLEX_REDUCTION -> define(() -> world.allReduce(out, in, count / 2, MPI.DOUBLE_COMPLEX, MPI.SUM));
            case LOCAL_REDUCE -> define(() -> Intracomm.reduceLocal(out, in, count, MPI.DOUBLE, MPI.MAX));
            case PUT, GET, ACCUMULATE -> window();
            case FILE_WRITE, FILE_READ -> file();
            default -> throw new IllegalArgumentException("the binding has no " + operation);
        }
    }

    private void persistentExchange() throws MPIException {
        Prequest[] both = {
            world.recvInit(directIn, count, MPI.DOUBLE, peer, TAG),
            world.sendInit(directOut, count, MPI.DOUBLE, peer, TAG)
        };
        define(() -> {
            Prequest.startAll(both);
            Request.waitAll(both);
        });
    }

    private void neighbours() throws MPIException {
        GraphComm graph = world.createDistGraphAdjacent(new int[] {peer}, new int[] {peer}, MPI.INFO_NULL, false);
        define(() -> graph.neighborAllGather(out, count, MPI.DOUBLE, in, count, MPI.DOUBLE));
    }

    private void allToAllW() {
        int[] counts = new int[2];
        counts[peer] = count;
        int[] offsets = new int[2];
        Datatype[] types = {MPI.DOUBLE, MPI.DOUBLE};
        define(() -> world.allToAllw(directOut, counts, offsets, types, directIn, counts, offsets, types));
    }

    private void matchedProbe() {
        definePingPong(() -> world.send(out, count, MPI.DOUBLE, peer, TAG), () -> {
            Message message = new Message();
            message.mProbe(peer, TAG, world);
            message.mRecv(in, count, MPI.DOUBLE);
        });
    }

    private void strided() throws MPIException {
        int unit = operation.unit();
        Datatype strided = Datatype.createVector(count / unit, unit, 2 * unit, MPI.DOUBLE);
        strided.commit();
        if (operation == Operation.PACK) {
            byte[] packed = new byte[count * Double.BYTES];
            define(() -> {
                world.pack(out, 1, strided, packed, 0);
                world.unpack(packed, 0, in, 1, strided);
            });
        } else {
            define(() -> world.sendRecv(out, 1, strided, peer, TAG, in, 1, strided, peer, TAG));
        }
    }

    /** An Op that is kept fails with a NullPointerException in a later call, so each call has its own. */
    private void userReduction() {
        Sum function = new Sum();
        define(() -> {
            Op sum = new Op(function, true);
            world.allReduce(out, in, count, MPI.DOUBLE, sum);
            sum.free();
        });
    }

    private void window() throws MPIException {
        Win window = new Win(
                count * Double.BYTES,
                Double.BYTES,
                MPI.INFO_NULL,
                world,
                MPI.newByteBuffer(Long.BYTES),
                Win.FLAVOR_PRIVATE);
        onClose(window::free);
        window.lockAll(0);
        onClose(window::unlockAll);
        define(Operation.PUT, () -> {
            window.put(directOut, count, MPI.DOUBLE, peer, 0, count, MPI.DOUBLE);
            window.flush(peer);
        });
        define(Operation.GET, () -> {
            window.get(directIn, count, MPI.DOUBLE, peer, 0, count, MPI.DOUBLE);
            window.flush(peer);
        });
        define(Operation.ACCUMULATE, () -> {
            window.accumulate(directOut, count, MPI.DOUBLE, peer, 0, count, MPI.DOUBLE, MPI.MAX);
            window.flush(peer);
        });
    }

    private void file() throws MPIException {
        File file = new File(MPI.COMM_SELF, Rig.file().toString(), MPI.MODE_RDWR);
        onClose(file::close);
        define(Operation.FILE_WRITE, () -> file.writeAt(0, out, count, MPI.DOUBLE));
        define(Operation.FILE_READ, () -> file.readAt(0, in, count, MPI.DOUBLE));
    }

    private static final class Sum extends UserFunction {
        @Override
        public void call(ByteBuffer earlier, ByteBuffer later, int count, Datatype type) {
            for (int at = 0, end = count * Double.BYTES; at < end; at += Double.BYTES) {
                later.putDouble(at, earlier.getDouble(at) + later.getDouble(at));
            }
        }
    }
}
