package org.backplane.mpi;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A parallel program. Register it as a service with a {@link #NAME}, and {@code backplane run} runs it on each rank.
 */
@ConsumerType
@FunctionalInterface
public interface Program {
    /** The service property that holds the name by which the program is run. */
    String NAME = "program.name";

    /**
     * Does this rank's part. The job succeeds when this method has returned on every rank.
     *
     * @param args what followed the program's name on the command line
     * @throws UsageException to refuse the arguments
     * @throws Exception to end the whole job as a failure
     */
    void run(List<String> args) throws Exception;
}
