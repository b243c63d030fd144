package org.backplane.mpi.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ThreadInfo;
import java.time.Duration;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.core.Standalone;
import org.backplane.mpi.spi.Ending;
import org.backplane.mpi.spi.ThreadJob;

/** Runs jobs through the public API. */
final class Jobs {
    private Jobs() {}

    static Ending run(int size, Part part) throws InterruptedException {
        ThreadJob job = new EmbeddedJob(size);
        try {
            return job.run(
                    rank -> part.run(
                            new Standalone("local", job.provider(rank)).mpi().world()),
                    Jobs::isSurefire);
        } finally {
            job.stop(Duration.ofSeconds(10));
        }
    }

    static void succeed(int size, Part part) throws InterruptedException {
        Ending ending = run(size, part);
        if (ending instanceof Ending.Failed failed) {
            throw new AssertionError("rank " + failed.rank() + " failed", failed.cause());
        }
        assertThat(ending).isEqualTo(new Ending.Finished());
    }

    static boolean isSurefire(ThreadInfo thread) {
        return thread.getThreadName().matches("(surefire|junit)-.*");
    }

    static Span<Integer> ints(int... values) {
        return Span.of(values);
    }

    interface Part {
        void run(Communicator world) throws Exception;
    }
}
