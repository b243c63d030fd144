package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.regex.Pattern;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.spi.Primitive;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;

/** A loaded library with its ABI resolved. It translates values both ways, and is thread-safe. */
final class Library {
    /** The longest {@code MPI_MAX_ERROR_STRING} of any vendor. */
    static final int LONGEST_ERROR = 1024;

    private static final String TOO_LONG =
            "a message is longer than the span that receives it; make the counts agree, or probe for the length first";

    /** MPICH has no class for this error. */
    private static final Pattern FULL = Pattern.compile("Too many communicators|Cannot allocate context ID");

    private static final String NO_ROOM =
            "the library has no room for another communicator; close some, or some windows or files";

    final NativeLibrary file;
    final HostAccess access;
    final Functions c;
    final DeviceReach devices;
    final Datatypes datatypes = new Datatypes(this);
    final Roster roster = new Roster(this);
    final Pattern portNames;
    final StatusLayout status;
    final int handleBytes;
    final Set<Quirk> quirks;

    /** See {@link Vendor#completedSend}; else the null request, which no send is given. */
    final long completedSend;

    /** Whether receives go through {@link SpillingReceives}. */
    final boolean spills;

    /** Whether the library has persistent collective calls of its own. */
    final boolean prepares;

    final Twins twins;
    final Operators operators = new Operators(this);

    private final String title;
    private final long[] constants = new long[Constant.values().length];
    private final long[] types;
    private final long[] ops;

    Library(Vendor vendor, Installation installation, HostAccess access) {
        Abi abi = vendor.abi();
        this.file = installation.library();
        this.access = access;
        this.c = file.bind(Functions.class, abi.handleBytes());
        this.devices = new DeviceReach(file);
        this.portNames = vendor.portNames();
        this.status = abi.status();
        this.handleBytes = abi.handleBytes();
        this.quirks = vendor.quirks(installation.release());
        this.spills = quirks.contains(Quirk.TRUNCATES_SILENTLY);
        this.prepares = file.find("MPI_Barrier_init").isPresent() && !quirks.contains(Quirk.PREPARES_WRONGLY);
        this.twins = new Twins(quirks);
        this.title = installation.release().product();
        abi.values().forEach((constant, value) -> constants[constant.ordinal()] = value);
        abi.symbols().forEach((constant, symbol) -> constants[constant.ordinal()] = address(symbol));
        abi.pointers()
                .forEach((constant, symbol) -> constants[constant.ordinal()] =
                        access.ffi().view(address(symbol), Long.BYTES).getLong(0));
        this.completedSend = vendor.completedSend(file).orElse(value(Constant.MPI_REQUEST_NULL));
        this.types = Arrays.stream(WireType.values())
                .mapToLong(type -> value(Translation.of(type)))
                .toArray();
        this.ops = Arrays.stream(Op.values())
                .mapToLong(op -> value(Translation.of(op)))
                .toArray();
    }

    private long address(String symbol) {
        return file.find(symbol).orElseThrow(() -> new FfiException("the library lacks " + symbol));
    }

    long value(Constant constant) {
        return constants[constant.ordinal()];
    }

    int intValue(Constant constant) {
        return (int) value(constant);
    }

    long type(WireType type) {
        return types[type.ordinal()];
    }

    long type(Span<?> span) {
        Primitive primitive = span.type().primitive();
        return primitive != null ? types[primitive.ordinal()] : compound(span.type());
    }

    /** The datatype that makes a predefined reduction mean what ours does. */
    long type(Span<?> span, Op op) {
        return op == Op.UNSIGNED_MIN || op == Op.UNSIGNED_MAX ? value(Translation.unsigned(span.type())) : type(span);
    }

    private long compound(ElementType<?> element) {
        WireType type = WireType.of(element);
        return type == WireType.OPAQUE ? datatypes.opaque(element) : type(type);
    }

    long op(Op op) {
        return ops[op.ordinal()];
    }

    int rank(int rank) {
        if (rank >= 0) {
            return rank;
        }
        return intValue(
                rank == Mpi.ANY_SOURCE
                        ? Constant.MPI_ANY_SOURCE
                        : rank == Mpi.ROOT ? Constant.MPI_ROOT : Constant.MPI_PROC_NULL);
    }

    int tag(int tag) {
        return tag >= 0 ? tag : intValue(Constant.MPI_ANY_TAG);
    }

    /** A count or an offset as the {@code int} that MPI takes. */
    static int count(long elements) {
        if (elements > Integer.MAX_VALUE) {
            throw tooMany(elements);
        }
        return (int) elements;
    }

    /** Reads the status of a message that has a real sender. The first 8 bytes of the buffer may be overwritten. */
    void describe(ByteBuffer statuses, int at, Envelope into) {
        StatusLayout.Length length = status.length();
        into.describe(
                statuses.getInt(at + status.source()),
                statuses.getInt(at + status.tag()),
                length != null ? length.read(statuses, at) : askLength(statuses, at));
    }

    private long askLength(ByteBuffer statuses, int at) {
        long address = access.ffi().address(statuses);
        check(c.MPI_Get_elements_x(address + at, type(WireType.BYTE), address));
        return statuses.getLong(0);
    }

    /** Whether {@link Quirk#CUTS_PAIRS} applies to a span. */
    boolean cutsPairs(Span<?> span) {
        return BytewisePair.hasGap(span.type()) && quirks.contains(Quirk.CUTS_PAIRS);
    }

    /** Fails a message that has spilt over its span. */
    void checkFits(Span<?> span, Envelope message) {
        if (spills && message.bytes() > span.count() * WireType.payload(span.type())) {
            throw new Failure(ErrorClass.TRUNCATED, TOO_LONG);
        }
    }

    void check(int code) {
        if (code != 0) {
            throw failure(code);
        }
    }

    Failure failure(int code) {
        try (Arguments arguments = arguments()) {
            long text = arguments.room(LONGEST_ERROR + 1);
            long number = arguments.room(Integer.BYTES);
            c.MPI_Error_string(code, text, number);
            c.MPI_Error_class(code, number);
            ErrorClass errorClass = Translation.ERROR_CLASSES.entrySet().stream()
                    .filter(entry -> value(entry.getKey()) == arguments.intAt(number))
                    .map(Map.Entry::getValue)
                    .findAny()
                    .orElse(ErrorClass.OTHER);
            String reported = title + " reports \"" + access.ffi().string(text).strip() + "\"";
            if (FULL.matcher(reported).find()) {
                return new Failure(ErrorClass.RESOURCE, NO_ROOM + " (" + reported + ")");
            }
            return new Failure(
                    errorClass, errorClass == ErrorClass.TRUNCATED ? TOO_LONG + " (" + reported + ")" : reported);
        }
    }

    Arguments arguments() {
        return new Arguments(access, handleBytes);
    }

    /** Calls a function whose last argument points to its {@code int} result. */
    int askInt(LongToIntFunction function) {
        try (Arguments arguments = arguments()) {
            long result = arguments.room(Integer.BYTES);
            check(function.applyAsInt(result));
            return arguments.intAt(result);
        }
    }

    /** Calls a function whose last argument points to the handle that it makes. */
    long askHandle(LongToIntFunction function) {
        try (Arguments arguments = arguments()) {
            long result = arguments.handle(0);
            check(function.applyAsInt(result));
            return arguments.handleAt(result);
        }
    }

    /** Calls a function that takes a pointer to a handle, such as one that frees it, and returns its error code. */
    int withHandle(long handle, LongToIntFunction function) {
        try (Arguments arguments = arguments()) {
            return function.applyAsInt(arguments.handle(handle));
        }
    }

    static long getHandle(ByteBuffer memory, int at, int handleBytes) {
        return handleBytes == Long.BYTES ? memory.getLong(at) : memory.getInt(at);
    }

    static void putHandle(ByteBuffer memory, int at, int handleBytes, long handle) {
        if (handleBytes == Long.BYTES) {
            memory.putLong(at, handle);
        } else {
            memory.putInt(at, (int) handle);
        }
    }

    static Failure tooMany(long elements) {
        return new Failure(
                ErrorClass.COUNT,
                "the count of " + elements + " elements is more than the " + Integer.MAX_VALUE
                        + " that one call can take; move the span in slices");
    }
}
