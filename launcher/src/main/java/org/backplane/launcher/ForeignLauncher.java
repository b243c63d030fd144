package org.backplane.launcher;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.backplane.diagnosis.Profile;
import org.backplane.mpi.spi.LaunchedRank;

/** The user's own {@code mpirun} or {@code srun}. */
record ForeignLauncher(Place place) implements Supervisor {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    @Override
    public Scratch storage() {
        String session = System.getenv("PMIX_SERVER_TMPDIR");
        return session != null && Files.isWritable(Path.of(session)) ? Scratch.in(Path.of(session)) : Scratch.create();
    }

    @Override
    public OutputStream out() {
        return new FileOutputStream(FileDescriptor.out);
    }

    @Override
    public OutputStream err() {
        return new FileOutputStream(FileDescriptor.err);
    }

    /** Each rank speaks for itself. Gathering by MPI would hang if one had failed, or were written in C. */
    @Override
    public void profiled(RankName rank, List<Profile.Row> rows) {
        ProfileTable table = new ProfileTable();
        rows.forEach(row -> table.add(rank, row));
        table.print();
    }

    @Override
    public void finished() {}

    @Override
    public void exiting() {}

    /**
     * Without MPI the ranks cannot agree on who speaks. So rank 0 tells a common problem, and another rank does only if
     * the job outlives its patience, which shows that the problem was its own.
     */
    @Override
    public void failed(Problem problem) {
        if (!problem.isCommon() || place.rank() == 0) {
            problem.print();
        } else if (!isToldByAnother()) {
            Problem.cannotRun("rank " + place.rank() + ": " + problem.text()).print();
        } else {
            return;
        }
        if (place.launched().launcher() == LaunchedRank.Launcher.SLURM && place.size() > 1) {
            endStep();
        }
    }

    /** Unless it is told otherwise, srun lets the other ranks wait for this one until their time is up. */
    private static void endStep() {
        String step = System.getenv("SLURM_JOB_ID") + "." + System.getenv("SLURM_STEP_ID");
        try {
            // If scancel told the hosts itself, its own signal could end it before it had reached them all.
            Process scancel = new ProcessBuilder("scancel", "--ctld", "--signal=TERM", step).start();
            Patience.until(() -> !scancel.isAlive(), PATIENCE);
        } catch (IOException e) {
            System.err.println("backplane: scancel cannot end the other ranks. Give srun --kill-on-bad-exit.");
        }
    }

    private boolean isToldByAnother() {
        if (place.isFirstOnHost()) {
            Patience.pause(PATIENCE);
            return false;
        }
        return place.firstOnHost()
                .map(first -> Patience.until(() -> !first.isAlive(), PATIENCE))
                .orElse(true);
    }
}
