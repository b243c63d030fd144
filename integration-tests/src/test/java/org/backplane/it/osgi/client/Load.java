package org.backplane.it.osgi.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Threads that use whichever service matches a filter, and take no care when it goes. A call must give the right
 * result, or say that its service has gone.
 */
public final class Load implements AutoCloseable {
    private static final int THREADS = 3;
    private static final int LENGTH = 2000;
    private static final int ROUNDS = 4;

    private final ServiceTracker<Object, Object> tracker;
    private final List<Thread> threads = new ArrayList<>();
    private final AtomicLongArray rounds = new AtomicLongArray(THREADS);
    private final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    public Load(BundleContext context, String filter) throws InvalidSyntaxException {
        tracker = new ServiceTracker<>(context, context.createFilter(filter), null);
        tracker.open();
        for (int number = 0; number < THREADS; number++) {
            int own = number;
            Thread thread = new Thread(() -> work(own), "load-" + number);
            thread.setDaemon(true);
            threads.add(thread);
            thread.start();
        }
    }

    /** Waits until every thread has finished another round of calls. */
    public void awaitProgress() {
        long deadline = System.nanoTime() + 30_000_000_000L;
        long[] before = IntStream.range(0, THREADS).mapToLong(rounds::get).toArray();
        for (int number = 0; number < THREADS; number++) {
            while (rounds.get(number) == before[number] && faults.isEmpty()) {
                if (System.nanoTime() > deadline) {
                    throw stuck(threads.get(number));
                }
                LockSupport.parkNanos(200_000);
            }
        }
        check();
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        for (Thread thread : threads) {
            thread.join(30_000);
            if (thread.isAlive()) {
                throw stuck(thread);
            }
        }
        tracker.close();
        check();
    }

    /** The tracker's {@code getService} has a cache, which a race can leave stale. */
    private Object current() {
        return tracker.getServices(new Object[1])[0];
    }

    private void check() {
        Throwable first = faults.poll();
        if (first != null) {
            throw new AssertionError("a call went wrong: " + first, first);
        }
    }

    private void work(int number) {
        while (!closed && faults.isEmpty()) {
            Object service = current();
            try {
                if (service instanceof Mpi mpi) {
                    communicate(mpi, number);
                } else if (service instanceof Device device) {
                    compute(device, number);
                } else {
                    LockSupport.parkNanos(500_000);
                }
            } catch (Throwable thrown) {
                if (!isLoss(thrown)) {
                    faults.add(thrown);
                }
            }
        }
    }

    private void communicate(Mpi mpi, int number) {
        Communicator made;
        synchronized (this) {
            made = mpi.world().duplicate();
        }
        int[] received = new int[LENGTH];
        try (Communicator own = made;
                PersistentRequest again = own.persistent().receive(Span.of(received), 0, 1)) {
            repeat(number, value -> {
                again.start();
                Request sent = own.async().send(Span.of(filled(value)), 0, 1);
                boolean withdrawn = again.await().cancelled();
                if (!withdrawn) {
                    sent.await();
                    expect(value, received);
                }
                own.sendReceive(Span.of(filled(-value)), 0, 0, Span.of(received), 0, 0);
                own.allReduce(Span.of(received), Op.SUM);
                expect(-value, received);
            });
        }
    }

    private void compute(Device device, int number) {
        int[] back = new int[LENGTH];
        try (DeviceAllocation<Integer> memory = device.allocate(ElementType.INT, LENGTH);
                Stream stream = device.stream()) {
            repeat(number, value -> {
                stream.copy(Span.of(filled(value)), memory.span());
                stream.copy(memory.span(), Span.of(back));
                stream.await();
                expect(value, back);
            });
        }
    }

    private void repeat(int number, IntConsumer round) {
        for (int i = 0; i < ROUNDS; i++) {
            round.accept((int) rounds.get(number) * THREADS + number + 1);
            rounds.incrementAndGet(number);
            // Three threads that never rest would leave the framework no core.
            Thread.yield();
        }
    }

    private static boolean isLoss(Throwable thrown) {
        return (thrown instanceof MpiException mpi && mpi.errorClass() == org.backplane.mpi.ErrorClass.UNAVAILABLE)
                || (thrown instanceof GpuException gpu && gpu.errorClass() == org.backplane.gpu.ErrorClass.STALE);
    }

    private static int[] filled(int value) {
        int[] values = new int[LENGTH];
        Arrays.fill(values, value);
        return values;
    }

    private static void expect(int value, int[] values) {
        if (!Arrays.equals(filled(value), values)) {
            throw new AssertionError("expected " + value + ", and got " + values[0] + " to " + values[LENGTH - 1]);
        }
    }

    private static AssertionError stuck(Thread thread) {
        AssertionError stuck = new AssertionError(thread.getName() + " is stuck here");
        stuck.setStackTrace(thread.getStackTrace());
        return stuck;
    }
}
