package mpi;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.compat.Binding;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Wildcards;
import org.jspecify.annotations.Nullable;

/** Starting and ending, and the predefined handles and constants. */
@SuppressWarnings({"checkstyle:MethodName", "checkstyle:ConstantName"}) // The names are mpiJava's.
public final class MPI {
    public static final int UNDEFINED = -1;
    public static final int ANY_SOURCE = -2;
    public static final int ANY_TAG = -2;
    public static final int PROC_NULL = -3;
    public static final int THREAD_SINGLE = 1;
    public static final int THREAD_FUNNELED = 2;
    public static final int THREAD_SERIALIZED = 3;
    public static final int THREAD_MULTIPLE = 4;
    public static final int BSEND_OVERHEAD = 0;
    public static final int SEND_OVERHEAD = 0;
    public static final int RECV_OVERHEAD = 0;
    public static final int IDENT = 0;
    public static final int SIMILAR = 1;
    public static final int UNEQUAL = 2;
    public static final int CONGRUENT = 3;
    public static final int GRAPH = 1;
    public static final int CART = 2;
    public static final int TAG_UB = 0;
    public static final int HOST = 1;
    public static final int IO = 2;
    public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** This and the next tell how MPJ Express was built and set up. Nothing here depends on them. */
    public static final boolean DEBUG = true;

    public static final boolean isOldSelected = false;

    public static final Datatype BYTE = Datatype.basic(ElementType.BYTE, 1);
    public static final Datatype CHAR = Datatype.basic(ElementType.CHAR, 2);
    public static final Datatype SHORT = Datatype.basic(ElementType.SHORT, 3);
    public static final Datatype BOOLEAN = Datatype.basic(ElementType.BOOLEAN, 4);
    public static final Datatype INT = Datatype.basic(ElementType.INT, 5);
    public static final Datatype LONG = Datatype.basic(ElementType.LONG, 6);
    public static final Datatype FLOAT = Datatype.basic(ElementType.FLOAT, 7);
    public static final Datatype DOUBLE = Datatype.basic(ElementType.DOUBLE, 8);
    public static final Datatype NULL = Datatype.basic(ElementType.BYTE, Datatype.NULL);
    public static final Datatype PACKED = Datatype.basic(ElementType.BYTE, Datatype.PACKED);
    public static final Datatype OBJECT = Datatype.basic(ElementType.INT, Datatype.OBJECT);
    public static final Datatype LB = Datatype.marker();
    public static final Datatype UB = Datatype.marker();
    public static final Datatype SHORT2 = Datatype.Contiguous(2, SHORT);
    public static final Datatype INT2 = Datatype.Contiguous(2, INT);
    public static final Datatype LONG2 = Datatype.Contiguous(2, LONG);
    public static final Datatype FLOAT2 = Datatype.Contiguous(2, FLOAT);
    public static final Datatype DOUBLE2 = Datatype.Contiguous(2, DOUBLE);

    public static final Op MAX = new Op(org.backplane.mpi.Op.MAX, 1);
    public static final Op MIN = new Op(org.backplane.mpi.Op.MIN, 2);
    public static final Op SUM = new Op(org.backplane.mpi.Op.SUM, 3);
    public static final Op PROD = new Op(org.backplane.mpi.Op.PRODUCT, 4);
    public static final Op LAND = new Op(org.backplane.mpi.Op.AND, 5);
    public static final Op BAND = new Op(org.backplane.mpi.Op.BITWISE_AND, 6);
    public static final Op LOR = new Op(org.backplane.mpi.Op.OR, 7);
    public static final Op BOR = new Op(org.backplane.mpi.Op.BITWISE_OR, 8);
    public static final Op LXOR = new Op(org.backplane.mpi.Op.XOR, 9);
    public static final Op BXOR = new Op(org.backplane.mpi.Op.BITWISE_XOR, 10);
    public static final Op MAXLOC = new Op(new Maxloc(), true, 11);
    public static final Op MINLOC = new Op(new Minloc(), true, 12);

    public static final Errhandler ERRORS_ARE_FATAL = new Errhandler();
    public static final Errhandler ERRORS_RETURN = new Errhandler();
    public static final Group GROUP_EMPTY = new Group(org.backplane.mpi.Group.EMPTY);
    public static final Group GROUP_NULL = new Group(null);
    public static final Intracomm COMM_WORLD = new Intracomm(null);
    public static final Comm COMM_SELF = new Intracomm(null);

    /** What a rank gets in place of a new communicator. */
    public static final @Nullable Comm COMM_NULL = null;

    public static final Request REQUEST_NULL = new Request(new Pending(null), BYTE, null);

    static final Binding BINDING = new Binding(MPI.class);

    /** This API has no collective call between two groups, and so no number for its root. */
    static final Wildcards WILDCARDS = new Wildcards(ANY_SOURCE, ANY_TAG, PROC_NULL, Mpi.ROOT);

    public static final Status EMPTY_STATUS = new Status(Pending.NOTHING, BYTE);

    /** The third of the words that {@code backplane run} puts before a program's own arguments. */
    private static final String DEVICE = "backplane";

    private static volatile Errhandler handler = ERRORS_RETURN;

    public MPI() {}

    /**
     * Returns the program's own arguments, without the rank, the size and the device that its launcher has put first.
     * It is collective. Several bundles may each call it, and {@link #Finalize()} once for each call.
     */
    public static synchronized String[] Init(String[] args) {
        run(() -> {
            boolean first = !BINDING.isOpen();
            Mpi mpi = BINDING.open();
            if (first) {
                COMM_WORLD.bind(mpi.world());
                COMM_SELF.bind(mpi.self());
                Parcels.open(mpi.world());
            }
        });
        return own(args);
    }

    /** Calls {@link #Init}, unless that has been done. Any thread may always call MPI. */
    public static synchronized String[] initThread(int required, int provided, String[] args) {
        return BINDING.isOpen() ? own(args) : Init(args);
    }

    public static boolean isMainThread() {
        return BINDING.isMainThread();
    }

    public static int queryThread() {
        return THREAD_MULTIPLE;
    }

    /** Waits for the other ranks. The library itself is finalised when the JVM exits. */
    public static synchronized void Finalize() {
        run(() -> {
            if (BINDING.close()) {
                Parcels.close();
                COMM_WORLD.bind(null);
                COMM_SELF.bind(null);
            }
        });
    }

    public static boolean Initialized() {
        return BINDING.wasOpened();
    }

    /** Makes room for buffered messages of the buffer's capacity. They are not kept in it. */
    public static void Buffer_attach(ByteBuffer buffer) {
        run(() -> BINDING.attach(buffer.capacity()));
    }

    /** mpiJava's own form, which MPJ Express lacks. */
    public static void Buffer_attach(byte[] buffer) {
        Buffer_attach(ByteBuffer.wrap(buffer));
    }

    public static void Buffer_detach() {
        run(() -> BINDING.mpi().sendBuffer().flush());
    }

    public static String Get_processor_name() {
        return call(() -> BINDING.find().processorName());
    }

    public static double Wtime() {
        return call(() -> BINDING.find().time());
    }

    public static double Wtick() {
        return call(() -> BINDING.find().timeResolution());
    }

    /** Under either handler a failure is thrown, as in MPJ Express. One that nothing catches ends the job. */
    public static void Errorhandler_set(Errhandler errhandler) {
        handler = errhandler;
    }

    public static Errhandler Errorhandler_get() {
        return handler;
    }

    static <V> V call(Supplier<V> body) {
        try {
            return body.get();
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    static void run(Runnable body) {
        try {
            body.run();
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    private static String[] own(String[] args) {
        return args != null && args.length >= 3 && args[2].equals(DEVICE)
                ? Arrays.copyOfRange(args, 3, args.length)
                : args;
    }
}
