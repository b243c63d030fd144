package org.backplane.rcp.heat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;

/** One job, on a thread of its own. Every call that can wait for a worker is made here, and none touches a widget. */
final class HeatRun {
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private final CompletionStage<Void> end;

    /** Starts the job, whose frames are given to a consumer on the run's thread. */
    HeatRun(Workers workers, Assignment assignment, Consumer<Plate.Frame> frames) {
        end = CompletableFuture.runAsync(() -> run(workers, assignment, frames), task -> {
            Thread thread = new Thread(task, "heat");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Completes when no worker is left: exceptionally, unless all have succeeded. */
    CompletionStage<Void> onEnd() {
        return end;
    }

    /** Returns at once, also if the job has not yet started. */
    void cancel() {
        cancellation.complete(null);
    }

    boolean isCancelled() {
        return cancellation.isDone();
    }

    private void run(Workers workers, Assignment assignment, Consumer<Plate.Frame> frames) {
        try (WorkerJob job = workers.start(assignment)) {
            var unused = cancellation.thenRun(job::cancel);
            Intercommunicator ranks = job.communicator();
            Plate plate = Plate.receive(ranks);
            Plate.Frame frame;
            do {
                frame = plate.receiveFrame(ranks);
                frames.accept(frame);
            } while (!frame.isLast());
            job.await();
        }
    }
}
