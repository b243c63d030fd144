package org.backplane.mpi.workers;

import java.util.concurrent.CompletableFuture;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Worker ranks that are running a program. Any thread may call any method.
 *
 * <p>If a worker throws, crashes or is killed, the whole job ends. Every call on its communicators, under way or later,
 * then throws an {@link MpiException} of class {@link ErrorClass#UNAVAILABLE} that names the cause. So does a call that
 * waits for workers whose program has returned.
 */
@ProviderType
public interface WorkerJob extends AutoCloseable {
    /**
     * Waits until the workers have started, and gives the inter-communicator to them. The caller is the one rank of its
     * side. The workers have a world of their own, and find the caller as their {@link Mpi#parent()}.
     *
     * @throws MpiException of class {@link ErrorClass#SPAWN} if the job ends first, or {@link ErrorClass#INTERRUPTED}
     */
    Intercommunicator communicator();

    /**
     * Closes the job's communicators, and waits until the program has returned on every worker and all output has been
     * delivered. A consumer of that output cannot call this.
     *
     * @throws MpiException of class {@link ErrorClass#UNAVAILABLE} if the job has failed or was cancelled, or
     *     {@link ErrorClass#INTERRUPTED}
     */
    void await();

    /**
     * The exit status, as {@code backplane run} has it, once no process of the job is left. Workers that succeed stay
     * until {@link #await()} or {@link #close()}, so that their messages can still be received.
     */
    CompletableFuture<Integer> onExit();

    /** Ends the job as Ctrl-C would, and returns at once. It does nothing to a job that has ended. */
    void cancel();

    /** Cancels the job, at once unless its program has returned, and waits the few seconds until no process is left. */
    @Override
    void close();
}
