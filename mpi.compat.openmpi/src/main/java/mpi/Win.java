package mpi;

import static mpi.CommHandle.rank;

import java.nio.Buffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyWindow;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DynamicWindow;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Window;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Spans;
import org.jspecify.annotations.Nullable;

/** A window. Its size and its unit of displacement are given in elements of the buffer that it is made with. */
public final class Win implements Freeable {
    public static final int WIN_NULL = 0;
    public static final int FLAVOR_PRIVATE = 0;
    public static final int FLAVOR_SHARED = 1;

    private final AnyWindow<?> window;
    private final Epochs epochs;
    private final @Nullable Buffer base;

    /** Each rank's unit of displacement, in bytes. */
    private final int[] units;

    private final Keyed attributes = new Keyed();
    private final Map<Buffer, Long> attached = Collections.synchronizedMap(new IdentityHashMap<>());
    private Errhandler handler = Errhandler.FATAL;

    public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        this(
                comm,
                base,
                dispUnit,
                all -> all.window(bytes(base, Math.multiplyExact(size, width(base))), Info.hints(info)));
    }

    /**
     * A window in the library's memory, which only the one-sided calls reach. The buffer gives just the size of an
     * element.
     */
    public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor) throws MPIException {
        this(comm, base, dispUnit, all -> allocate(all, (long) size * width(base), flavor, Info.hints(info)));
    }

    /** A window to which memory is attached later. */
    public Win(Info info, Comm comm) throws MPIException {
        this(comm, null, 1, all -> all.dynamicWindow(Info.hints(info)));
    }

    private Win(Comm comm, @Nullable Buffer base, int dispUnit, Function<Communicator, AnyWindow<?>> maker)
            throws MPIException {
        if (dispUnit < 1) {
            throw comm.handler.raise(
                    MPI.ERR_DISP, "the unit of displacement is " + dispUnit + "; it must be 1 or more");
        }

        this.base = base;
        this.window = comm.handler.call(() -> maker.apply(comm.group()));
        this.epochs = new Epochs(window);
        this.units = new int[window.size()];
        comm.allGather(new int[] {Math.multiplyExact(dispUnit, width(base))}, 1, MPI.INT, units, 1, MPI.INT);
    }

    /** Attaches the first {@code size} bytes of a direct buffer. */
    public void attach(Buffer base, int size) throws MPIException {
        handler.run(() -> attached.put(base, dynamic().attach(bytes(base, size))));
    }

    public void detach(Buffer base) throws MPIException {
        handler.run(() -> dynamic().detach(Refusal.ifNull(attached.remove(base), ErrorClass.BUFFER, "attachment")));
    }

    public void put(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        handler.run(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            epochs.covering(targetRank)
                    .through(layout)
                    .put(fit(orgType.span(origin, orgCount), layout), rank(targetRank), index(targetRank, targetDisp));
        });
    }

    public Request rPut(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return handler.call(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            return request(epochs.locked(targetRank)
                    .async()
                    .untyped()
                    .through(layout)
                    .put(fit(orgType.span(origin, orgCount), layout), rank(targetRank), index(targetRank, targetDisp)));
        });
    }

    public void get(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        handler.run(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            epochs.covering(targetRank)
                    .through(layout)
                    .get(fit(orgType.span(origin, orgCount), layout), rank(targetRank), index(targetRank, targetDisp));
        });
    }

    public Request rGet(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return handler.call(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            return request(epochs.locked(targetRank)
                    .async()
                    .untyped()
                    .through(layout)
                    .get(fit(orgType.span(origin, orgCount), layout), rank(targetRank), index(targetRank, targetDisp)));
        });
    }

    public void accumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        handler.run(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            epochs.covering(targetRank)
                    .through(layout)
                    .accumulate(
                            fit(orgType.span(origin, orgCount), layout),
                            rank(targetRank),
                            index(targetRank, targetDisp),
                            op.reduction(targetType));
        });
    }

    public Request rAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return handler.call(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            return request(epochs.locked(targetRank)
                    .async()
                    .untyped()
                    .through(layout)
                    .accumulate(
                            fit(orgType.span(origin, orgCount), layout),
                            rank(targetRank),
                            index(targetRank, targetDisp),
                            op.reduction(targetType)));
        });
    }

    public void getAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer result,
            int resCount,
            Datatype resType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        handler.run(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            Span<Object> fetched = fit(resType.span(result, resCount), layout);
            epochs.covering(targetRank)
                    .through(layout)
                    .getAccumulate(
                            op.equals(MPI.NO_OP) ? fetched : fit(orgType.span(origin, orgCount), layout),
                            fetched,
                            rank(targetRank),
                            index(targetRank, targetDisp),
                            op.reduction(targetType));
        });
    }

    public Request rGetAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer result,
            int resCount,
            Datatype resType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return handler.call(() -> {
            Layout<?> layout = layout(targetCount, targetType);
            Span<Object> fetched = fit(resType.span(result, resCount), layout);
            return request(epochs.locked(targetRank)
                    .async()
                    .untyped()
                    .through(layout)
                    .getAccumulate(
                            op.equals(MPI.NO_OP) ? fetched : fit(orgType.span(origin, orgCount), layout),
                            fetched,
                            rank(targetRank),
                            index(targetRank, targetDisp),
                            op.reduction(targetType)));
        });
    }

    public void compareAndSwap(
            Buffer origin, Buffer compare, Buffer result, Datatype type, int targetRank, int targetDisp)
            throws MPIException {
        handler.run(() -> epochs.covering(targetRank)
                .compareAndSwap(
                        type.span(origin, 1),
                        type.span(compare, 1),
                        type.span(result, 1),
                        rank(targetRank),
                        index(targetRank, targetDisp)));
    }

    public void fetchAndOp(Buffer origin, Buffer result, Datatype type, int targetRank, int targetDisp, Op op)
            throws MPIException {
        handler.run(() -> epochs.covering(targetRank)
                .fetchAndOp(
                        type.span(op.equals(MPI.NO_OP) ? result : origin, 1),
                        type.span(result, 1),
                        rank(targetRank),
                        index(targetRank, targetDisp),
                        op.reduction(type)));
    }

    public void fence(int assertion) throws MPIException {
        handler.run(() -> epochs.fence(assertion));
    }

    public void start(Group group, int assertion) throws MPIException {
        handler.run(() -> epochs.start(group.members(), assertion));
    }

    public void complete() throws MPIException {
        handler.run(epochs::complete);
    }

    public void post(Group group, int assertion) throws MPIException {
        handler.run(() -> epochs.post(group.members(), assertion));
    }

    public void waitFor() throws MPIException {
        handler.run(epochs::await);
    }

    public boolean test() throws MPIException {
        return handler.call(epochs::test);
    }

    public void lock(int lockType, int rank, int assertion) throws MPIException {
        if (lockType != MPI.LOCK_SHARED && lockType != MPI.LOCK_EXCLUSIVE) {
            throw handler.raise(
                    MPI.ERR_LOCKTYPE, "the lock type is " + lockType + "; use MPI.LOCK_SHARED or LOCK_EXCLUSIVE");
        }

        handler.run(
                () -> epochs.lock(rank, lockType == MPI.LOCK_SHARED ? LockMode.SHARED : LockMode.EXCLUSIVE, assertion));
    }

    public void unlock(int rank) throws MPIException {
        handler.run(() -> epochs.unlock(rank));
    }

    public void lockAll(int assertion) throws MPIException {
        handler.run(() -> epochs.lockAll(assertion));
    }

    public void unlockAll() throws MPIException {
        handler.run(epochs::unlockAll);
    }

    public void sync() throws MPIException {
        handler.run(window::sync);
    }

    public void flush(int targetRank) throws MPIException {
        handler.run(() -> epochs.locked(targetRank).flush(rank(targetRank)));
    }

    public void flushAll() throws MPIException {
        handler.run(() -> epochs.allLocked().forEach(LockEpoch::flush));
    }

    public void flushLocal(int targetRank) throws MPIException {
        handler.run(() -> epochs.locked(targetRank).flushLocal(rank(targetRank)));
    }

    public void flushLocalAll() throws MPIException {
        handler.run(() -> epochs.allLocked().forEach(LockEpoch::flushLocal));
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

    public void setInfo(Info info) throws MPIException {
        handler.run(() -> window.setHints(Info.hints(info)));
    }

    public Info getInfo() throws MPIException {
        return new Info(handler.call(() -> window.hints()));
    }

    public Group getGroup() throws MPIException {
        return new Group(handler.call(() -> window.group()));
    }

    public void setName(String name) throws MPIException {
        handler.run(() -> window.setName(name));
    }

    public String getName() throws MPIException {
        return handler.call(() -> window.name());
    }

    /** {@link MPI#WIN_SIZE} and {@link MPI#WIN_DISP_UNIT} are in bytes, and {@link MPI#WIN_BASE} is the buffer. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return switch (keyval) {
            case MPI.WIN_BASE -> base;
            case MPI.WIN_SIZE ->
                handler.call(() -> window instanceof Window<?> fixed
                        ? Math.toIntExact(fixed.span().bytes())
                        : 0);
            case MPI.WIN_DISP_UNIT -> units[window.rank()];
            default -> attributes.get(keyval, handler);
        };
    }

    @Override
    public void free() throws MPIException {
        handler.run(() -> {
            epochs.leaveFence();
            window.close();
        });
    }

    private long index(int target, int displacement) {
        return target >= 0 && target < units.length ? (long) displacement * units[target] : 0;
    }

    private Request request(org.backplane.mpi.Request started) {
        return new Request(new Pending(started), Request.NO_DATA, handler);
    }

    private DynamicWindow dynamic() {
        if (window instanceof DynamicWindow dynamic) {
            return dynamic;
        }
        throw Refusal.of(ErrorClass.WINDOW, "the window has fixed memory; make one with Win(Info, Comm) to attach to");
    }

    private static Layout<?> layout(int count, Datatype type) {
        return type.type().layout().contiguous(count);
    }

    /** The origin's side, in the element type of the target's. */
    private static Span<Object> fit(Span<Object> span, Layout<?> target) {
        return Spans.as(span, target.type());
    }

    private static AnyWindow<?> allocate(Communicator all, long bytes, int flavor, Map<String, String> hints) {
        return switch (flavor) {
            case FLAVOR_PRIVATE -> all.allocateWindow(ElementType.BYTE, bytes, hints);
            case FLAVOR_SHARED -> all.sharedWindow(ElementType.BYTE, bytes, hints);
            default ->
                throw Refusal.of(
                        ErrorClass.ARGUMENT, "the flavor is " + flavor + "; use FLAVOR_PRIVATE or FLAVOR_SHARED");
        };
    }

    /** The first bytes of a buffer, in its own type so that the library can work on them in place. */
    private static Span<?> bytes(@Nullable Buffer buffer, int bytes) {
        return buffer == null
                ? MPI.BYTE.span(null, bytes)
                : Spans.whole(buffer).slice(0, Math.floorDiv(bytes + width(buffer) - 1L, width(buffer)));
    }

    private static int width(@Nullable Buffer buffer) {
        return buffer == null ? 1 : Spans.whole(buffer).type().bytes();
    }
}
