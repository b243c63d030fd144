package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;
import java.util.function.Supplier;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Complex;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.WindowOp;
import org.backplane.mpi.compat.Binding;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Wildcards;
import org.jspecify.annotations.Nullable;

/** Starting and ending, the predefined handles and constants, and buffers in native byte order. */
@SuppressWarnings({"checkstyle:MethodName", "checkstyle:ConstantName"}) // The names are Open MPI's.
public final class MPI {
    public static final int THREAD_SINGLE = 0;
    public static final int THREAD_FUNNELED = 1;
    public static final int THREAD_SERIALIZED = 2;
    public static final int THREAD_MULTIPLE = 3;
    public static final int GRAPH = 2;
    public static final int DIST_GRAPH = 3;
    public static final int CART = 1;
    public static final int ANY_SOURCE = -1;
    public static final int ANY_TAG = -1;
    public static final int PROC_NULL = -2;
    public static final int UNDEFINED = -32766;
    public static final int IDENT = 0;
    public static final int CONGRUENT = 1;
    public static final int SIMILAR = 2;
    public static final int UNEQUAL = 3;
    public static final int TAG_UB = 0;
    public static final int HOST = 1;
    public static final int IO = 2;
    public static final int WTIME_IS_GLOBAL = 3;
    public static final int APPNUM = 4;
    public static final int LASTUSEDCODE = 5;
    public static final int UNIVERSE_SIZE = 6;
    public static final int WIN_BASE = 7;
    public static final int WIN_SIZE = 8;
    public static final int WIN_DISP_UNIT = 9;
    public static final int VERSION = 3;
    public static final int SUBVERSION = 1;
    public static final int ROOT = -4;
    public static final int KEYVAL_INVALID = -1;
    public static final int BSEND_OVERHEAD = 128;
    public static final int MAX_OBJECT_NAME = 64;
    public static final int MAX_PORT_NAME = 1024;
    public static final int MAX_DATAREP_STRING = 128;
    public static final int MAX_INFO_KEY = 36;
    public static final int MAX_INFO_VAL = 256;
    public static final int ORDER_C = 0;
    public static final int ORDER_FORTRAN = 1;
    public static final int DISTRIBUTE_BLOCK = 0;
    public static final int DISTRIBUTE_CYCLIC = 1;
    public static final int DISTRIBUTE_NONE = 2;
    public static final int DISTRIBUTE_DFLT_DARG = -1;
    public static final int MODE_CREATE = 1;
    public static final int MODE_RDONLY = 2;
    public static final int MODE_WRONLY = 4;
    public static final int MODE_RDWR = 8;
    public static final int MODE_DELETE_ON_CLOSE = 16;
    public static final int MODE_UNIQUE_OPEN = 32;
    public static final int MODE_EXCL = 64;
    public static final int MODE_APPEND = 128;
    public static final int MODE_SEQUENTIAL = 256;
    public static final int DISPLACEMENT_CURRENT = -54278278;
    public static final int SEEK_SET = 600;
    public static final int SEEK_CUR = 602;
    public static final int SEEK_END = 604;
    public static final int MODE_NOCHECK = 1;
    public static final int MODE_NOPRECEDE = 2;
    public static final int MODE_NOPUT = 4;
    public static final int MODE_NOSTORE = 8;
    public static final int MODE_NOSUCCEED = 16;
    public static final int LOCK_EXCLUSIVE = 1;
    public static final int LOCK_SHARED = 2;
    public static final int SUCCESS = 0;
    public static final int ERR_BUFFER = 1;
    public static final int ERR_COUNT = 2;
    public static final int ERR_TYPE = 3;
    public static final int ERR_TAG = 4;
    public static final int ERR_COMM = 5;
    public static final int ERR_RANK = 6;
    public static final int ERR_REQUEST = 7;
    public static final int ERR_ROOT = 8;
    public static final int ERR_GROUP = 9;
    public static final int ERR_OP = 10;
    public static final int ERR_TOPOLOGY = 11;
    public static final int ERR_DIMS = 12;
    public static final int ERR_ARG = 13;
    public static final int ERR_UNKNOWN = 14;
    public static final int ERR_TRUNCATE = 15;
    public static final int ERR_OTHER = 16;
    public static final int ERR_INTERN = 17;
    public static final int ERR_IN_STATUS = 18;
    public static final int ERR_PENDING = 19;
    public static final int ERR_ACCESS = 20;
    public static final int ERR_AMODE = 21;
    public static final int ERR_ASSERT = 22;
    public static final int ERR_BAD_FILE = 23;
    public static final int ERR_BASE = 24;
    public static final int ERR_CONVERSION = 25;
    public static final int ERR_DISP = 26;
    public static final int ERR_DUP_DATAREP = 27;
    public static final int ERR_FILE_EXISTS = 28;
    public static final int ERR_FILE_IN_USE = 29;
    public static final int ERR_FILE = 30;
    public static final int ERR_INFO_KEY = 31;
    public static final int ERR_INFO_NOKEY = 32;
    public static final int ERR_INFO_VALUE = 33;
    public static final int ERR_INFO = 34;
    public static final int ERR_IO = 35;
    public static final int ERR_KEYVAL = 36;
    public static final int ERR_LOCKTYPE = 37;
    public static final int ERR_NAME = 38;
    public static final int ERR_NO_MEM = 39;
    public static final int ERR_NOT_SAME = 40;
    public static final int ERR_NO_SPACE = 41;
    public static final int ERR_NO_SUCH_FILE = 42;
    public static final int ERR_PORT = 43;
    public static final int ERR_QUOTA = 44;
    public static final int ERR_READ_ONLY = 45;
    public static final int ERR_RMA_CONFLICT = 46;
    public static final int ERR_RMA_SYNC = 47;
    public static final int ERR_SERVICE = 48;
    public static final int ERR_SIZE = 49;
    public static final int ERR_SPAWN = 50;
    public static final int ERR_UNSUPPORTED_DATAREP = 51;
    public static final int ERR_UNSUPPORTED_OPERATION = 52;
    public static final int ERR_WIN = 53;
    public static final int ERR_LASTCODE = 92;
    public static final int ERR_SYSRESOURCE = 0;

    public static final Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;
    public static final Errhandler ERRORS_RETURN = Errhandler.RETURN;

    public static final Op MAX = new Op(org.backplane.mpi.Op.MAX);
    public static final Op MIN = new Op(org.backplane.mpi.Op.MIN);
    public static final Op SUM = new Op(org.backplane.mpi.Op.SUM);
    public static final Op PROD = new Op(org.backplane.mpi.Op.PRODUCT);
    public static final Op LAND = new Op(org.backplane.mpi.Op.AND);
    public static final Op BAND = new Op(org.backplane.mpi.Op.BITWISE_AND);
    public static final Op LOR = new Op(org.backplane.mpi.Op.OR);
    public static final Op BOR = new Op(org.backplane.mpi.Op.BITWISE_OR);
    public static final Op LXOR = new Op(org.backplane.mpi.Op.XOR);
    public static final Op BXOR = new Op(org.backplane.mpi.Op.BITWISE_XOR);
    public static final Op MINLOC = new Op(org.backplane.mpi.Op.MIN_LOCATION);
    public static final Op MAXLOC = new Op(org.backplane.mpi.Op.MAX_LOCATION);
    public static final Op REPLACE = new Op(WindowOp.REPLACE);
    public static final Op NO_OP = new Op(WindowOp.NO_OP);

    public static final Datatype DATATYPE_NULL = new Datatype(null, ElementType.BYTE, "MPI_DATATYPE_NULL");
    public static final Datatype BYTE = Datatype.basic(ElementType.BYTE, ElementType.BYTE, "MPI_UINT8_T");
    public static final Datatype CHAR = Datatype.basic(ElementType.CHAR, ElementType.CHAR, "MPI_UINT16_T");
    public static final Datatype SHORT = Datatype.basic(ElementType.SHORT, ElementType.SHORT, "MPI_INT16_T");
    public static final Datatype BOOLEAN = Datatype.basic(ElementType.BOOLEAN, ElementType.BOOLEAN, "MPI_UINT8_T");
    public static final Datatype INT = Datatype.basic(ElementType.INT, ElementType.INT, "MPI_INT32_T");
    public static final Datatype LONG = Datatype.basic(ElementType.LONG, ElementType.LONG, "MPI_INT64_T");
    public static final Datatype FLOAT = Datatype.basic(ElementType.FLOAT, ElementType.FLOAT, "MPI_FLOAT");
    public static final Datatype DOUBLE = Datatype.basic(ElementType.DOUBLE, ElementType.DOUBLE, "MPI_DOUBLE");
    public static final Datatype PACKED = Datatype.basic(ElementType.BYTE, ElementType.BYTE, "MPI_PACKED");
    public static final Datatype FLOAT_COMPLEX = Datatype.basic(Complex.FLOAT, ElementType.FLOAT, "MPI_C_COMPLEX");
    public static final Datatype DOUBLE_COMPLEX =
            Datatype.basic(Complex.DOUBLE, ElementType.DOUBLE, "MPI_C_DOUBLE_COMPLEX");
    public static final Datatype INT2 = Datatype.basic(Indexed.INT, ElementType.BYTE, "MPI_2INT");
    public static final Datatype SHORT_INT = Datatype.basic(Indexed.SHORT, ElementType.BYTE, "MPI_SHORT_INT");
    public static final Datatype LONG_INT = Datatype.basic(Indexed.LONG, ElementType.BYTE, "MPI_LONG_INT");
    public static final Datatype FLOAT_INT = Datatype.basic(Indexed.FLOAT, ElementType.BYTE, "MPI_FLOAT_INT");
    public static final Datatype DOUBLE_INT = Datatype.basic(Indexed.DOUBLE, ElementType.BYTE, "MPI_DOUBLE_INT");

    public static final Int2 int2 = new Int2();
    public static final ShortInt shortInt = new ShortInt();
    public static final LongInt longInt = new LongInt();
    public static final FloatInt floatInt = new FloatInt();
    public static final DoubleInt doubleInt = new DoubleInt();

    public static final Intracomm COMM_WORLD = new Intracomm(null);
    public static final Intracomm COMM_SELF = new Intracomm(null);
    public static final Request REQUEST_NULL = new Request(new Pending(null), Request.NO_DATA, ERRORS_RETURN);
    public static final Group GROUP_EMPTY = new Group(org.backplane.mpi.Group.EMPTY);
    public static final Info INFO_ENV = new Info(Map.of());
    public static final Info INFO_NULL = new Info(null);

    static final Binding BINDING = new Binding(MPI.class);
    static final Wildcards WILDCARDS = new Wildcards(ANY_SOURCE, ANY_TAG, PROC_NULL, ROOT);

    private static volatile byte @Nullable [] attached;

    public MPI() {}

    /**
     * Returns the arguments as they are. Several bundles may each call this, and {@link #Finalize()} once for each
     * call.
     */
    public static String[] Init(String[] args) throws MPIException {
        ERRORS_RETURN.run(() -> {
            Mpi mpi = BINDING.open();
            COMM_WORLD.bind(mpi.world());
            COMM_SELF.bind(mpi.self());
            INFO_ENV.entries().put("maxprocs", Integer.toString(mpi.world().size()));
        });
        return args;
    }

    /** Gives {@link #THREAD_MULTIPLE}, whatever is required. */
    public static int InitThread(String[] args, int required) throws MPIException {
        Init(args);
        return queryThread();
    }

    public static int queryThread() throws MPIException {
        run(BINDING::mpi);
        return THREAD_MULTIPLE;
    }

    public static boolean isThreadMain() throws MPIException {
        return BINDING.isMainThread();
    }

    /** Delivers the buffered messages. The library itself is finalised when the JVM exits. */
    public static void Finalize() throws MPIException {
        run(() -> {
            if (BINDING.close()) {
                COMM_WORLD.bind(null);
                COMM_SELF.bind(null);
            }
        });
    }

    public static double wtime() throws MPIException {
        return call(() -> BINDING.mpi().time());
    }

    public static double wtick() throws MPIException {
        return call(() -> BINDING.mpi().timeResolution());
    }

    /** The version of the standard that this API has, whichever the library implements. */
    public static Version getVersion() {
        return new Version(VERSION, SUBVERSION);
    }

    public static String getLibVersion() {
        return BINDING.find().libraryVersion();
    }

    public static String getProcessorName() throws MPIException {
        return call(() -> BINDING.mpi().processorName());
    }

    public static boolean isInitialized() throws MPIException {
        return BINDING.wasOpened();
    }

    public static boolean isFinalized() throws MPIException {
        return BINDING.wasOpened() && !BINDING.isOpen();
    }

    /** Makes room for buffered messages of the array's length. They are not kept in the array. */
    public static void attachBuffer(byte[] buffer) throws MPIException {
        run(() -> BINDING.attach(buffer.length));
        attached = buffer;
    }

    public static byte[] detachBuffer() throws MPIException {
        return call(() -> {
            byte[] buffer = Refusal.ifNull(attached, ErrorClass.BUFFER, "attached buffer");
            BINDING.mpi().sendBuffer().flush();
            attached = null;
            return buffer;
        });
    }

    /** Does nothing, as the standard says of a library without a profiler (section 14.2.4). */
    public static void pControl(int level, @Nullable Object argument) {}

    public static ByteBuffer newByteBuffer(int capacity) {
        return ByteBuffer.allocateDirect(capacity).order(ByteOrder.nativeOrder());
    }

    public static CharBuffer newCharBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Character.BYTES)).asCharBuffer();
    }

    public static ShortBuffer newShortBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Short.BYTES)).asShortBuffer();
    }

    public static IntBuffer newIntBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Integer.BYTES)).asIntBuffer();
    }

    public static LongBuffer newLongBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Long.BYTES)).asLongBuffer();
    }

    public static FloatBuffer newFloatBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Float.BYTES)).asFloatBuffer();
    }

    public static DoubleBuffer newDoubleBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Double.BYTES)).asDoubleBuffer();
    }

    /** The elements from an offset to the capacity. The buffer's own position and limit do not change. */
    public static ByteBuffer slice(ByteBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice().order(buffer.order());
    }

    public static CharBuffer slice(CharBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice();
    }

    public static ShortBuffer slice(ShortBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice();
    }

    public static IntBuffer slice(IntBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice();
    }

    public static LongBuffer slice(LongBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice();
    }

    public static FloatBuffer slice(FloatBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice();
    }

    public static DoubleBuffer slice(DoubleBuffer buffer, int offset) {
        return buffer.duplicate().clear().position(offset).slice();
    }

    public static ByteBuffer slice(byte[] array, int offset) {
        return slice(ByteBuffer.wrap(array), offset).order(ByteOrder.nativeOrder());
    }

    public static CharBuffer slice(char[] array, int offset) {
        return slice(CharBuffer.wrap(array), offset);
    }

    public static ShortBuffer slice(short[] array, int offset) {
        return slice(ShortBuffer.wrap(array), offset);
    }

    public static IntBuffer slice(int[] array, int offset) {
        return slice(IntBuffer.wrap(array), offset);
    }

    public static LongBuffer slice(long[] array, int offset) {
        return slice(LongBuffer.wrap(array), offset);
    }

    public static FloatBuffer slice(float[] array, int offset) {
        return slice(FloatBuffer.wrap(array), offset);
    }

    public static DoubleBuffer slice(double[] array, int offset) {
        return slice(DoubleBuffer.wrap(array), offset);
    }

    /** A failure that belongs to no communicator, window or file goes to the world's handler (section 8.3). */
    static <V extends @Nullable Object> V call(Supplier<V> body) throws MPIException {
        return COMM_WORLD.handler.call(body);
    }

    static void run(Runnable body) throws MPIException {
        COMM_WORLD.handler.run(body);
    }
}
