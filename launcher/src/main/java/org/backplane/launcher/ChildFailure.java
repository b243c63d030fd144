package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.backplane.mpi.spi.ProgramLauncher;

/**
 * The file in which a spawned process's failure is noted. A launcher does not say which job has failed, and Open MPI 5
 * waits for ever for a child that fails before it has started MPI.
 */
record ChildFailure(Path file) {
    /** Tells the processes of a job about the file. */
    void announce(ProcessBuilder launcher) {
        launcher.environment().put(ProgramLauncher.FAILURE_FILE, file.toString());
    }

    /** Passes the failure on, and returns whether there is one. */
    boolean report(Verdict verdict) throws IOException {
        String note = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        if (!note.endsWith("\n")) {
            return false;
        }
        String[] parts = note.strip().split(" ", 2);
        verdict.childFailed(new Problem(Integer.parseInt(parts[0]), parts[1] + ".", false));
        return true;
    }
}
