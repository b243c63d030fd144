package org.backplane.mpi.libmpi;

import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;

/**
 * A library's main thread, which initialises it and, as the standard asks, also finalises it. It lives as long as the
 * JVM, so it must keep no bundle alive: {@link Apart} defines this class, and {@link Residence} talks to it through the
 * JDK's interfaces. It may use no other class of ours, though constants are fine.
 */
public final class Keeper extends Thread implements Executor, Supplier<Map<String, Object>> {
    // The keys of the state that bundles leave here.

    /** A set with a {@link Runnable} that winds down each open back end, which removes it when it has closed. */
    static final String USERS = "users";

    /** This process's rank, if MPI is ours to finalise. */
    static final String RANK = "rank";

    /** A {@link MethodHandle} without parameters for {@code MPI_Finalize}. */
    static final String FINALIZE = "finalize";

    /** The same for {@code MPI_Finalized}, which writes to {@link #FLAG}. */
    static final String FINALIZED = "finalized";

    static final String FLAG = "flag";

    /** The {@link PmiBridge}, if the library has been started through one. */
    static final String BRIDGE = "bridge";

    /** A {@link MethodHandle} for a barrier of the world. */
    static final String BARRIER = "barrier";

    /** With a bridge: the state of the library that the launcher has started, which serves it until the end. */
    static final String FIRST = "first";

    /** A {@link CountDownLatch} that opens when this keeper has no more to do. */
    static final String ENDED = "ended";

    /** A set of those of the libraries that have joined later, and so are finalised sooner. */
    static final String LATER = "later";

    /** A sorted map of such handles, which are called in its order just before {@code MPI_Finalize}. */
    static final String LAST_CALLS = "last calls";

    /** How long a rank that exits in mid-job waits for the others to exit too. */
    private static final int GRACE_SECONDS = 5;

    private static final long STACK_BYTES = 8 << 20;

    private final Set<Runnable> users = ConcurrentHashMap.newKeySet();
    private final Map<Long, MethodHandle> lastCalls = new ConcurrentSkipListMap<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Set<CountDownLatch> later = ConcurrentHashMap.newKeySet();
    private final Map<String, Object> state =
            new ConcurrentHashMap<>(Map.of(USERS, users, LAST_CALLS, lastCalls, ENDED, ended, LATER, later));
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

    private Keeper(ThreadGroup group, String name) {
        super(group, null, name, STACK_BYTES, false);
    }

    /** Starts a keeper. Before Java 24 a thread holds the loaders of its creator's stack, unless it is cut off. */
    @SuppressWarnings("removal")
    public static Thread start(ThreadGroup group, String name) {
        return AccessController.doPrivileged((PrivilegedAction<Thread>) () -> {
            Keeper keeper = new Keeper(group, name);
            Thread hook = new Thread(group, keeper::exit, name + " exit", 0, false);
            hook.setContextClassLoader(null);
            Runtime.getRuntime().addShutdownHook(hook);
            keeper.setContextClassLoader(null);
            keeper.setDaemon(true);
            keeper.start();
            return keeper;
        });
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    @Override
    public Map<String, Object> get() {
        return state;
    }

    @Override
    public void run() {
        while (true) {
            try {
                tasks.take().run();
            } catch (InterruptedException e) {
                // Nothing but the JVM's end may end this thread.
            }
        }
    }

    /**
     * Finalising waits for every rank. That is right after an orderly stop, but a rank that exits while it is using MPI
     * may have left the others waiting for it, and must then go without, so that the launcher ends the job.
     */
    private void exit() {
        if (!state.containsKey(RANK) || isCalledOff()) {
            ended.countDown();
            return;
        }
        boolean orderly = users.isEmpty();
        Semaphore done = new Semaphore(0);
        execute(() -> {
            try {
                windDown();
                for (CountDownLatch other : later) {
                    other.await();
                }
                finalise();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                ended.countDown();
                done.release();
            }
        });
        try {
            if (!done.tryAcquire(orderly ? Long.MAX_VALUE : GRACE_SECONDS, TimeUnit.SECONDS) && !isCalledOff()) {
                System.err.println("backplane: rank " + state.get(RANK) + " exited while "
                        + (!users.isEmpty()
                                ? "one of its threads was in an MPI call"
                                : "other ranks were still running")
                        + ", which ends the job");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ended.countDown();
        }
    }

    /** The launcher may say so only after the exit has begun, as on Ctrl-C. */
    private static boolean isCalledOff() {
        return "false".equals(System.getProperty(MpiProvider.FINALIZE));
    }

    private void windDown() {
        // Finalising would crash a call that is under way.
        while (!users.isEmpty()) {
            users.forEach(Runnable::run);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    @SuppressWarnings("unchecked")
    private void finalise() {
        BiConsumer<String, Object> bridge = (BiConsumer<String, Object>) state.get(BRIDGE);
        if (isLive(state)) {
            lastCalls.values().forEach(Keeper::call);
            if (bridge != null) {
                call(state.get(BARRIER));
                if (state.get(FIRST) instanceof Map<?, ?> first && isLive(first)) {
                    bridge.accept(PmiBridge.MEETING, Objects.requireNonNull(first.get(BARRIER)));
                }
            }
            call(state.get(FINALIZE));
        }
        if (bridge != null) {
            bridge.accept(PmiBridge.FINALISED, "");
        }
    }

    private static boolean isLive(Map<?, ?> state) {
        call(state.get(FINALIZED));
        return state.get(FLAG) instanceof ByteBuffer flag && flag.getInt(0) == 0;
    }

    private static void call(@Nullable Object handle) {
        try {
            if (handle instanceof MethodHandle function) {
                function.invoke();
            }
        } catch (Throwable e) {
            throw new IllegalStateException("MPI could not be finalised", e);
        }
    }
}
