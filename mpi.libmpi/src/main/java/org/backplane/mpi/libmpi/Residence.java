package org.backplane.mpi.libmpi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.backplane.ffi.NativeLibrary;

/** A library's state in this process, which outlives every bundle. Its {@link Keeper} holds it. */
final class Residence {
    /** A literal is one object in the whole JVM, so it is a lock that every copy of this bundle shares. */
    private static final Object PROCESS_LOCK = "org.backplane.mpi.libmpi.Residence";

    private static final String PREFIX = "backplane-mpi-";

    private final Executor keeper;
    private final Map<String, Object> state;

    @SuppressWarnings("unchecked")
    private Residence(Thread keeper) {
        this.keeper = (Executor) keeper;
        this.state = ((Supplier<Map<String, Object>>) keeper).get();
    }

    /** Finds the library's keeper among the threads, or starts one. */
    static Residence of(NativeLibrary library) {
        // A function's address identifies the library by whichever path it was opened.
        String name = PREFIX + Long.toHexString(library.find("MPI_Finalize").orElse(0));
        synchronized (PROCESS_LOCK) {
            for (Thread keeper : keepers()) {
                if (keeper.getName().equals(name)) {
                    return new Residence(keeper);
                }
            }
            return new Residence(Apart.start("Keeper", rootGroup(), String.class, name));
        }
    }

    private static List<Thread> keepers() {
        ThreadGroup root = rootGroup();
        Thread[] threads = new Thread[2 * root.activeCount() + 16];
        return Arrays.stream(threads, 0, root.enumerate(threads, false))
                .filter(thread -> thread.getName().startsWith(PREFIX) && thread instanceof Executor)
                .toList();
    }

    /** Starts a {@link PmiBridge}. */
    @SuppressWarnings("unchecked")
    static BiConsumer<String, Object> bridge(Map<String, Object> given) {
        return (BiConsumer<String, Object>) Apart.start("PmiBridge", rootGroup(), Map.class, given);
    }

    /** Whether the library has been initialised through Backplane. */
    boolean isStarted() {
        return state.containsKey(Keeper.RANK);
    }

    /** Notes that the library is being started through a bridge, and must be finalised before those that run now. */
    @SuppressWarnings("unchecked")
    void finaliseWith(BiConsumer<String, Object> bridge) {
        state.put(Keeper.BRIDGE, bridge);
        keepers().stream().map(Residence::new).filter(Residence::isStarted).forEach(earlier -> {
            ((Set<Object>) Objects.requireNonNull(earlier.state.get(Keeper.LATER)))
                    .add(Objects.requireNonNull(state.get(Keeper.ENDED)));
            if (!earlier.state.containsKey(Keeper.BRIDGE)) {
                state.put(Keeper.FIRST, earlier.state);
            }
        });
    }

    /** See {@link org.backplane.mpi.spi.Context#ledger()}. */
    AtomicLong ledger(long comm) {
        return (AtomicLong) state.computeIfAbsent("ledger " + comm, key -> new AtomicLong());
    }

    /** The thread that initialises and finalises the library. */
    Executor mainThread() {
        return keeper;
    }

    /** Makes it this JVM's duty to finalise the library. */
    void finaliseAtExit(int rank) {
        state.put(Keeper.RANK, rank);
    }

    /** Notes that a back end is using the library, and renews the keeper's calls so that they hold no stale FFI. */
    void attach(Library library, Runnable onExit) {
        NativeLibrary file = library.file;
        ByteBuffer flag = ByteBuffer.allocateDirect(Integer.BYTES);
        state.put(Keeper.FLAG, flag);
        state.put(
                Keeper.FINALIZED,
                MethodHandles.insertArguments(
                        file.link("MPI_Finalized", MethodType.methodType(int.class, long.class)),
                        0,
                        library.access.ffi().address(flag)));
        state.put(Keeper.FINALIZE, file.link("MPI_Finalize", MethodType.methodType(int.class)));
        long world = library.value(Constant.MPI_COMM_WORLD);
        boolean wide = library.handleBytes == Long.BYTES;
        state.put(
                Keeper.BARRIER,
                MethodHandles.insertArguments(
                        file.link("MPI_Barrier", MethodType.methodType(int.class, wide ? long.class : int.class)),
                        0,
                        wide ? (Object) world : (Object) (int) world));
        users().add(onExit);
    }

    void detach(Runnable onExit) {
        users().remove(onExit);
    }

    /** Has a function called before MPI is finalised: after those of a lower order, and earlier ones of the same. */
    @SuppressWarnings("unchecked")
    void callLast(long order, MethodHandle function) {
        Map<Long, MethodHandle> calls = (Map<Long, MethodHandle>) Objects.requireNonNull(state.get(Keeper.LAST_CALLS));
        long place = order;
        while (calls.putIfAbsent(place, function) != null) {
            place++;
        }
    }

    /** Keeps memory that the library may still use reachable for good. */
    void keep(Object memory) {
        state.put(UUID.randomUUID().toString(), memory);
    }

    @SuppressWarnings("unchecked")
    private Set<Runnable> users() {
        return (Set<Runnable>) Objects.requireNonNull(state.get(Keeper.USERS));
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        return root;
    }
}
