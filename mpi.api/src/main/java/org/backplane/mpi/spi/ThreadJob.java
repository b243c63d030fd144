package org.backplane.mpi.spi;

import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ConsumerType;

/** A job whose ranks are threads of this JVM. It can be run once. */
@ConsumerType
public interface ThreadJob {
    /** The provider through which one rank takes part. */
    MpiProvider provider(int rank);

    /**
     * Runs every rank on a daemon thread of its own, and returns as soon as the job's end is certain.
     *
     * @param bystander tells the threads that never release a rank, such as a test runner's own; while any other thread
     *     of the JVM runs, or waits for a time, no deadlock is reported
     */
    Ending run(Body body, Predicate<ThreadInfo> bystander) throws InterruptedException;

    /**
     * Says, before the job is run, what the ranks do that it spawns. The job ends when they have too. The methods here
     * and an {@link Ending} know them by numbers that follow those of the first ranks.
     */
    void spawnWith(SpawnedBody body);

    /** Counts a rank as having returned, though its thread never will. */
    void leave(int rank);

    /** Ends the job as if a rank had thrown, from any thread. */
    void fail(int rank, Throwable cause);

    /**
     * Makes every call that needs a peer fail, now and from now on, and interrupts the ranks.
     *
     * @param patience how long to wait for their threads to end
     */
    void stop(Duration patience) throws InterruptedException;

    /** What each rank does. */
    @FunctionalInterface
    interface Body {
        /** Does one rank's part. Whatever it throws fails the job. */
        void run(int rank) throws Throwable;
    }

    /** What each spawned rank does. */
    @FunctionalInterface
    interface SpawnedBody {
        /**
         * Does one rank's part. Whatever it throws fails the job.
         *
         * @param number the rank's number in the job
         * @param rank its rank in its own world
         */
        void run(int number, int rank, Dynamics.Children children, MpiProvider provider) throws Throwable;
    }
}
