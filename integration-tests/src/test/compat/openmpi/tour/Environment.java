package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.fails;
import static tour.Transcript.see;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import mpi.Comm;
import mpi.Count;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.FloatComplex;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;

/** Constants, buffers, hints and attributes. */
final class Environment {
    static void run() throws Exception {
        for (Field field : MPI.class.getFields()) {
            if (field.getType() == int.class) {
                see(field.getName(), field.get(null));
            }
        }
        see("threads", MPI.queryThread() >= MPI.THREAD_SERIALIZED, MPI.isThreadMain());
        see("clock", MPI.wtime() <= MPI.wtime(), MPI.wtick() > 0, MPI.wtick() < 1);
        see(
                "version",
                MPI.getVersion().getVersion(),
                MPI.getVersion().getSubVersion(),
                MPI.getLibVersion().isEmpty());
        see("host", MPI.getProcessorName().isEmpty(), new MPI().getClass().getName());
        MPI.pControl(0, null);
        see(
                "exceptions",
                new MPIException("why").getMessage(),
                new MPIException(new Error("cause")).getCause().getMessage());
        Count count = new Count(1);
        count.setCount(5);
        see("count", count.getCount(), count.equals(new Count(5)), count.compareTo(new Count(6)));
        buffers();
        hints();
        attributes();
    }

    private static void buffers() {
        see(
                "byte slices",
                MPI.slice(MPI.newByteBuffer(5), 2).capacity(),
                MPI.slice(new byte[5], 1).arrayOffset(),
                MPI.slice(MPI.newByteBuffer(5), 2).order());
        see(
                "char slices",
                MPI.slice(MPI.newCharBuffer(5), 2).capacity(),
                MPI.slice(new char[5], 1).arrayOffset(),
                MPI.slice(MPI.newCharBuffer(5), 2).order());
        see(
                "short slices",
                MPI.slice(MPI.newShortBuffer(5), 2).capacity(),
                MPI.slice(new short[5], 1).arrayOffset(),
                MPI.slice(MPI.newShortBuffer(5), 2).order());
        see(
                "int slices",
                MPI.slice(MPI.newIntBuffer(5), 2).capacity(),
                MPI.slice(new int[5], 1).arrayOffset(),
                MPI.slice(MPI.newIntBuffer(5), 2).order());
        see(
                "long slices",
                MPI.slice(MPI.newLongBuffer(5), 2).capacity(),
                MPI.slice(new long[5], 1).arrayOffset(),
                MPI.slice(MPI.newLongBuffer(5), 2).order());
        see(
                "float slices",
                MPI.slice(MPI.newFloatBuffer(5), 2).capacity(),
                MPI.slice(new float[5], 1).arrayOffset(),
                MPI.slice(MPI.newFloatBuffer(5), 2).order());
        see(
                "double slices",
                MPI.slice(MPI.newDoubleBuffer(5), 2).capacity(),
                MPI.slice(new double[5], 1).arrayOffset(),
                MPI.slice(MPI.newDoubleBuffer(5), 2).order());
        float[] floats = {0, 1, 2, 3};
        FloatComplex.get(floats).putReal(7);
        FloatComplex.get(floats, 1).putImag(9);
        ByteBuffer floatBytes = MPI.newByteBuffer(32);
        floatBytes.asFloatBuffer().put(floats);
        see(
                "float complex",
                floats,
                FloatComplex.get(FloatBuffer.wrap(floats)).getReal(),
                FloatComplex.get(FloatBuffer.wrap(floats), 1).getImag(),
                FloatComplex.get(floatBytes).getImag(),
                FloatComplex.get(floatBytes, 1).getBuffer().get(0));
        double[] doubles = {0, 1, 2, 3};
        DoubleComplex.get(doubles).putReal(7);
        DoubleComplex.get(doubles, 1).putImag(9);
        ByteBuffer doubleBytes = MPI.newByteBuffer(32);
        doubleBytes.asDoubleBuffer().put(doubles);
        see(
                "double complex",
                doubles,
                DoubleComplex.get(DoubleBuffer.wrap(doubles)).getReal(),
                DoubleComplex.get(DoubleBuffer.wrap(doubles), 1).getImag(),
                DoubleComplex.get(doubleBytes).getImag(),
                DoubleComplex.get(doubleBytes, 1).getBuffer().get(0));
    }

    private static void hints() throws MPIException {
        Info info = new Info();
        info.set("b", "1");
        info.set("a", "2");
        Info copy = info.dup();
        info.delete("b");
        see("info", info.size(), info.get("b"), info.clone().get("a"), copy.getKey(0), copy.getKey(1));
        fails("info without the key", () -> info.delete("b"));
        info.free();
        see("null info", info.isNull(), copy.isNull(), MPI.INFO_NULL.isNull(), MPI.INFO_ENV.get("maxprocs"));
    }

    private static void attributes() throws MPIException {
        see(
                "predefined",
                (Integer) WORLD.getAttr(MPI.TAG_UB) >= 32767,
                WORLD.getAttr(MPI.HOST),
                WORLD.getAttr(MPI.IO),
                WORLD.getAttr(MPI.WTIME_IS_GLOBAL) instanceof Boolean,
                WORLD.getAttr(MPI.LASTUSEDCODE));
        int key = Comm.createKeyval();
        Comm first = WORLD.dup();
        first.setAttr(key, new Note("kept"));
        Comm second = first.dup();
        first.deleteAttr(key);
        see("attributes", first.getAttr(key), second.getAttr(key));
        first.free();
        second.free();
        Comm.freeKeyval(key);
        key = Datatype.createKeyval();
        Datatype type = INT.dup();
        type.setAttr(key, 5);
        Datatype copy = type.clone();
        type.deleteAttr(key);
        see("type attributes", type.getAttr(key), copy.getAttr(key));
        Datatype.freeKeyval(key);
    }

    /** Only the program's own loader has it. */
    record Note(String text) implements java.io.Serializable {}
}
