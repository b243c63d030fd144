package org.backplane.it.misuse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.backplane.conformance.Background;
import org.backplane.gpu.Device;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.GpuException;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.AnyWindow;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.ParallelFile;
import org.jspecify.annotations.Nullable;

/** A run of random calls on some services, and on whatever those calls return. */
final class Episode {
    /** Methods that are slow, or that leave little to call on, are passed over but for one time in so many. */
    private static final Map<String, Integer> RARE = Map.of("reset", 40, "close", 2);

    private static final boolean TRACE = Boolean.getBoolean("misuse.trace");
    private static final int RACE_ONE_IN = 60;
    private static final int MOST_REPEATS = 20;

    private final Random random;
    private final Tally tally;
    private final Pool pool;
    private final Stock stock;
    private final Arguments arguments;
    private final Peer peer;
    private boolean wasReset;

    /** The services of the lists are foreign to each other. */
    Episode(long seed, Tally tally, List<Mpi> mpis, List<Gpu> gpus, Allocator allocator, Path folder) {
        this.random = new Random(seed);
        this.tally = tally;
        this.pool = new Pool(random);
        this.peer = new Peer(pool);
        Device device = gpus.get(0).current();
        this.stock = new Stock(random, allocator, device);
        this.arguments = new Arguments(random, pool, stock, folder);
        pool.add(allocator, allocator);
        Allocation<Integer> memory = pool.add(allocator.allocate(ElementType.INT, 4), allocator);
        pool.add(memory.span(), memory);
        mpis.forEach(mpi -> pool.add(pool.add(mpi, mpi).world(), mpi));
        gpus.forEach(gpu -> pool.add(pool.add(gpu, gpu).devices(), gpu));
    }

    /** Mixes in a few handles whose services have been released. */
    void inherit(Episode earlier) {
        for (Class<?> type : List.of(Mpi.class, AnyCommunicator.class, AnyWindow.class, Device.class)) {
            Optional.ofNullable(earlier.pool.pick(type)).ifPresent(stale -> pool.add(stale, stale));
        }
    }

    void run(int calls) {
        for (int made = 0; made < calls; ) {
            Method method = Api.METHODS.get(random.nextInt(Api.METHODS.size()));
            Object receiver = pool.pick(method.getDeclaringClass());
            if (receiver != null && random.nextInt(RARE.getOrDefault(method.getName(), 1)) == 0) {
                wasReset |= method.getName().equals("reset");
                callOrRace(method, receiver, arguments.of(method));
                made++;
            }
        }
        tidy();
    }

    private void callOrRace(Method method, Object receiver, @Nullable Object[] given) {
        Object involved = given.length == 0 || random.nextBoolean() ? receiver : given[random.nextInt(given.length)];
        Optional<AutoCloseable> victim = pool.origin(involved, AutoCloseable.class)
                .filter(handle -> !(handle instanceof Exposure)
                        && handle.getClass().getName().startsWith("org.backplane"));
        if (random.nextInt(RACE_ONE_IN) > 0 || victim.isEmpty()) {
            call(method, receiver, given);
            return;
        }
        Background<?> closer = Background.run(() -> close(victim.get()));
        int repeats = 0;
        do {
            call(method, receiver, given);
        } while (!closer.isDone() && ++repeats < MOST_REPEATS);
        closer.await();
        tally.raced();
    }

    private void call(Method method, Object receiver, @Nullable Object[] given) {
        if (TRACE) {
            System.err.println(describe(method, receiver, given));
        }
        try {
            if (peer.prepare(method, receiver, given)) {
                Object result = method.invoke(receiver, given);
                tally.returned(method);
                if (result != null) {
                    pool.add(result, receiver);
                }
            }
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getTargetException();
            tally.threw(thrown);
            if (!Api.documents(method, given, thrown)) {
                tally.undocumented(method, describe(method, receiver, given), thrown);
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError(method + " is not public", e);
        } finally {
            Thread.interrupted();
            peer.withdraw();
        }
    }

    /** Closes what a release would not free. The other handles are left to that. */
    private void tidy() {
        pool.newestFirst(CompletableFuture.class).forEach(future -> future.cancel(false));
        pool.newestFirst(Epoch.class).forEach(Episode::close);
        pool.newestFirst(Exposure.class).forEach(peer::complete);
        for (AnyCommunicator communicator : pool.newestFirst(AnyCommunicator.class)) {
            close(() -> Peer.drain(communicator, Mpi.ANY_TAG));
        }
        Stream.of(AnyWindow.class, ParallelFile.class, Allocation.class)
                .forEach(type -> pool.newestFirst(type).forEach(Episode::close));
        stock.verify(wasReset);
        stock.owned().forEach(Episode::close);
    }

    private static void close(AutoCloseable handle) {
        try {
            handle.close();
        } catch (MpiException | GpuException refused) {
            // A window may be in use, and a handle stale.
        } catch (Exception e) {
            throw new AssertionError("closing " + handle + " has thrown what is not documented", e);
        }
    }

    private static String describe(Method method, Object receiver, @Nullable Object[] given) {
        String text = Arrays.deepToString(given);
        return method.getDeclaringClass().getSimpleName() + "." + method.getName()
                + text.substring(0, Math.min(text.length(), 300)) + " on " + receiver;
    }
}
