package org.backplane.mpi.relay;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;

/** One bundle's {@link Workers} service, which knows that bundle's jobs. */
final class BundleWorkers implements Workers {
    private final RunningWorkers.Host host;
    private final Set<RunningWorkers> jobs = ConcurrentHashMap.newKeySet();
    private boolean released;

    BundleWorkers(RunningWorkers.Host host) {
        this.host = host;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Forgetting cannot fail.
    public synchronized WorkerJob start(Assignment assignment) {
        if (released) {
            throw new Failure(
                            ErrorClass.UNAVAILABLE,
                            "this Workers service has been released or withdrawn; get the service again")
                    .in("start", Mpi.NO_RANK);
        }
        RunningWorkers job = new RunningWorkers(host, Objects.requireNonNull(assignment, "assignment"));
        jobs.add(job);
        job.start().thenRun(() -> jobs.remove(job));
        return job;
    }

    /** Waits for the jobs to go, since their threads run this bundle's code. */
    void release() {
        synchronized (this) {
            released = true;
        }
        List<RunningWorkers> left = List.copyOf(jobs);
        left.forEach(WorkerJob::cancel);
        left.forEach(WorkerJob::close);
    }
}
