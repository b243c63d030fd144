package org.backplane.mpi.local;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A moment at which no thread of the JVM can act unless another wakes it. Two are equal only if no thread has acted in
 * between. A thread that is not known to be idle counts as active, so a doubt hides a deadlock and never invents one.
 *
 * <p>The JVM does not list virtual threads, but one that runs keeps a carrier busy, one that sleeps has a scheduler's
 * thread wait for a time, and one that waits for input has a poller running.
 *
 * @param waits how often each thread, by its id, has begun to wait
 */
record Standstill(Map<Long, Long> waits) {
    /** The threads that the JVM runs for itself, with no Java code. */
    private static final Set<String> SERVICE_THREADS =
            Set.of("Signal Dispatcher", "Notification Thread", "Attach Listener", "DestroyJavaVM");

    /** The methods in which threads that serve the JVM, or this provider, wait for something to do. */
    private static final Set<String> SERVICE_METHODS = Set.of(
            "java.lang.ref.Reference.waitForReferencePendingList",
            "java.lang.VirtualThread.takeVirtualThreadListToUnblock",
            "org.backplane.diagnosis.Flight.lookOut",
            DeadlockWatch.class.getName() + ".await");

    static Optional<Standstill> find(Predicate<ThreadInfo> bystander) {
        Map<Long, Long> waits = new HashMap<>();
        for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
            List<String> methods = Arrays.stream(thread.getStackTrace())
                    .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                    .toList();
            if (!serves(thread, methods) && !bystander.test(thread)) {
                if (carries(methods) || (isActive(thread.getThreadState()) && !isIdleWorker(thread, methods))) {
                    return Optional.empty();
                }
                waits.put(thread.getThreadId(), thread.getWaitedCount() + thread.getBlockedCount());
            }
        }
        return Optional.of(new Standstill(waits));
    }

    static boolean isActive(Thread.State state) {
        return state == Thread.State.RUNNABLE || state == Thread.State.TIMED_WAITING || state == Thread.State.NEW;
    }

    private static boolean serves(ThreadInfo thread, List<String> methods) {
        if (methods.isEmpty()) {
            return SERVICE_THREADS.contains(thread.getThreadName());
        }
        boolean idleCleaner = methods.contains("java.lang.ref.ReferenceQueue.remove")
                && methods.stream().anyMatch(method -> method.contains("Cleaner"));
        return idleCleaner || methods.stream().anyMatch(SERVICE_METHODS::contains);
    }

    /** The carrier of a running virtual thread is reported as waiting. */
    private static boolean carries(List<String> methods) {
        return methods.contains("java.lang.VirtualThread.runContinuation");
    }

    /** Whether a pool's thread waits for a time only so as to end if it gets no task. */
    private static boolean isIdleWorker(ThreadInfo thread, List<String> methods) {
        return thread.getThreadState() == Thread.State.TIMED_WAITING
                && (methods.contains("java.util.concurrent.ForkJoinPool.awaitWork")
                        || (methods.contains("java.util.concurrent.ThreadPoolExecutor.getTask")
                                && methods.stream().noneMatch(method -> method.contains("Delay"))));
    }
}
