package org.backplane.mpi.libmpi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.JobStarter;

/**
 * Starts a job with Hydra, the {@code mpiexec} of MPICH and of the libraries that derive from it.
 *
 * @param settings adds what is particular to one library
 */
public record HydraJobStarter(Path mpiexec, BiConsumer<Job, Launch> settings) implements JobStarter {
    /** Hydra keeps a command in an array of 1000, and overruns it. */
    private static final int MOST_WORDS = 950;

    private static final int SIGKILL = 9;

    private static final String LOOPBACK = "127.0.0.1";

    /** Hydra writes its own reports to standard output, so that goes to standard error, and the ranks' goes round. */
    private static final String KEEP_OUTPUT_APART = "exec \"$@\" 3>&1 1>&2";

    /**
     * Hydra's status mixes those of all ranks, the ones that it has killed too, and it gives a signal as a bare number.
     * So a shell outlives each rank, and the first to see a failure writes its status to the file {@code $0}. Only rank
     * 0 has input, and Hydra would leave the others waiting for it.
     */
    private static final String RECORD_FAILURE =
            "trap : HUP INT TERM; [ \"$PMI_RANK\" = 0 ] || exec </dev/null; \"$@\";"
                    + " status=$?; [ $status = 0 ] || (set -C; echo $status >\"$0\") 2>/dev/null; exit $status";

    @Override
    public ProcessBuilder command(Job job) {
        if (job.command().size() > MOST_WORDS) {
            throw new Failure(
                    ErrorClass.ARGUMENT,
                    "a rank's command has " + job.command().size() + " words, but " + mpiexec + " takes at most "
                            + MOST_WORDS + "; give the program its arguments in a file");
        }
        Launch launch = new Launch("/bin/sh", "-c", KEEP_OUTPUT_APART, "launcher", mpiexec.toString());
        launch.add("-outfile-pattern", "/dev/fd/3");
        // With -f, Intel's launcher would ignore the counts.
        launch.addHostfile("-machinefile", job, "^(\\S+) slots=(\\d+)( max[-_]slots=\\d+)?$", "$1:$2");
        if (job.hostfile().isEmpty()) {
            keepOnHost(launch);
        }
        settings.accept(job, launch);
        launch.addOptions(job.options(), "f|hosts?|hostlist|hostfile|machine(file)?", "l|prepend-.*|(out|err)file.*");
        launch.add("-n", Integer.toString(job.ranks()));
        launch.addRank(RECORD_FAILURE, firstFailure(job).toString(), job.command());
        return launch.builder();
    }

    @Override
    public int status(Job job, int launcherStatus) {
        try {
            return Integer.parseInt(Files.readString(firstFailure(job)).strip());
        } catch (IOException | NumberFormatException noRankHereHasFailed) {
            // After a rank has left with status 0 in mid-job, Hydra may report the signal that it sent the others.
            return launcherStatus == SIGKILL ? 1 : launcherStatus;
        }
    }

    @Override
    public boolean wasKilled(Job job) {
        return job.hostfile().isEmpty() && Files.notExists(firstFailure(job));
    }

    private static void keepOnHost(Launch launch) {
        // Inside a batch allocation Hydra would spread the ranks over its hosts.
        launch.add("-rmk", "user", "-launcher", "fork", "-hosts", LOOPBACK, "-localhost", LOOPBACK);
        HydraVendor.ON_ONE_HOST.forEach((name, value) -> launch.setDefault(value, name));
    }

    private static Path firstFailure(Job job) {
        return job.scratch().resolve("first-failure");
    }
}
