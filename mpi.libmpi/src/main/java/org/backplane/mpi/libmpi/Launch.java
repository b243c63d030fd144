package org.backplane.mpi.libmpi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.LaunchedRank;

/** A launcher's command line and environment, as a vendor's job starter builds them. */
public final class Launch {
    /**
     * Shell code for before a rank starts. Open MPI 4 passes this setting of its launcher on, and then objects to it.
     */
    public static final String FORGET_LAUNCHERS_FOLDER = "unset OMPI_MCA_orte_local_tmpdir_base;";

    /**
     * Launchers take words such as {@code :} and {@code --mca} for their own wherever they stand, and drop empty ones.
     * So each word gets a character in front, which this removes. The words are the script's data, never its text.
     */
    private static final String UNWRAP = "for word do shift; set -- \"$@\" \"${word#+}\"; done; ";

    /** What any launcher tells its ranks. A new job would take it for its own, also that of another vendor. */
    private static final Pattern OUTER_JOB = Pattern.compile("PMI_.*|(PMIX|PRTE|OMPI)_(?!MCA_|ALLOW_).*"
            + "|OMPI_MCA_(ess|pmix|initial_wdir|num_procs|cpu_type|mpi_oversubscribe|shmem_RUNTIME_QUERY_hint).*"
            + "|OMPI_MCA_orte_(ess|app|num|hnp|local|launch|bound|top|job|tmpdir|precondition).*"
            + "|OMPI_MCA_\\w+_backing_directory|I_MPI_SHM_FILE_PREFIX_4K"
            + "|MPI_LOCAL.*|HYDI_.*|HYDRA_(BSTRAP_.*|LAUNCH_TYPE)|I_MPI_(INFO_.*|HYDRA_UUID|PIN_MAPPING|PIN_INFO)");

    private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>());

    /** Starts from this process's environment, less that of a job that it belongs to. */
    public Launch(String... words) {
        if (LaunchedRank.of(environment()).isPresent()) {
            environment().keySet().removeIf(OUTER_JOB.asMatchPredicate());
        }
        add(words);
    }

    public void add(String... words) {
        builder.command().addAll(List.of(words));
    }

    /**
     * Adds the user's options, and refuses those that would defeat ours. Each pattern is for names without their
     * dashes.
     *
     * @param hosts the options that name hosts
     * @param output those that tag or divert the ranks' output, in which the ranks of other hosts also send their news
     */
    public void addOptions(List<String> options, String hosts, String output) {
        for (String word : options) {
            refuse(word, "n|np|c", "give the number of ranks with -n");
            refuse(word, hosts, "name the hosts with --hostfile");
            refuse(word, output, "Backplane carries the ranks' output itself, so start them with your own mpirun");
            add(word);
        }
    }

    private static void refuse(String word, String names, String remedy) {
        if (word.matches("--?(" + names + ")(=.*)?")) {
            throw new Failure(ErrorClass.ARGUMENT, "the launcher cannot be given " + word + "; " + remedy);
        }
    }

    /** Adds the job's hostfile, if it has one, with what is in another launcher's format replaced line by line. */
    public void addHostfile(String option, JobStarter.Job job, String foreign, String replacement) {
        job.hostfile().ifPresent(file -> {
            try {
                List<String> lines = Files.readAllLines(file).stream()
                        .filter(line -> !line.isEmpty())
                        .map(line -> line.replaceFirst(foreign, replacement))
                        .toList();
                add(option, Files.write(job.scratch().resolve("hosts"), lines).toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /**
     * Adds a rank's command.
     *
     * @param script shell code that runs {@code "$@"}, which is that command
     * @param name the script's {@code $0}
     */
    public void addRank(String script, String name, List<String> command) {
        add("/bin/sh", "-c", UNWRAP + script, name);
        command.forEach(word -> add("+" + word));
    }

    public Map<String, String> environment() {
        return builder.environment();
    }

    /** Sets a variable, unless the user has set it or one that it would contradict. */
    public void setDefault(String value, String name, String... rivals) {
        if (Arrays.stream(rivals).noneMatch(environment()::containsKey)) {
            environment().putIfAbsent(name, value);
        }
    }

    public ProcessBuilder builder() {
        return builder;
    }
}
