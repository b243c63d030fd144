package org.backplane.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Jdk;
import org.backplane.it.Outcome;
import org.backplane.it.Prerequisite;
import org.junit.jupiter.api.Test;

/** The adapter beside Open MPI's own Java binding. */
class OpenMpiAdapterIT extends AdapterContract {
    OpenMpiAdapterIT() {
        super("openmpi");
    }

    @Test
    void runsOnOpenMpi() throws IOException {
        assertAsOnThePeer(Installation.OPEN_MPI_4.option(), List.of("files", "windows", "spawn", "ports"), List.of());
    }

    @Test
    void runsOnMpich() throws IOException {
        assertAsOnThePeer(Installation.MPICH_4.option(), List.of("files", "windows"), List.of("spawn", "ports"));
    }

    @Test
    void runsOnThreads() throws IOException {
        assertAsOnThePeer("local", List.of("spawn"), List.of("files", "windows", "ports"));
    }

    @Test
    void aFailureEndsTheJobUnderTheDefaultHandler() {
        Outcome outcome = backplane("local", "tour.Ending", "fail").run().assertStatus(6);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("99", "MPI.ERRORS_RETURN");
    }

    @Override
    List<Path> peerJars() {
        return List.of(binding().resolve("mpi.jar"));
    }

    @Override
    Command onPeer(Path transcripts) {
        return Command.of(
                Installation.OPEN_MPI_4.launcher(),
                "--allow-run-as-root",
                "--oversubscribe",
                "--bind-to",
                "none",
                "-n",
                RANKS,
                Jdk.current().home().resolve("bin/java"),
                QUICK,
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + binding(),
                "-cp",
                peerJars().get(0) + ":" + classes,
                MAIN,
                transcripts,
                "files",
                "windows",
                "spawn",
                "ports");
    }

    @Override
    boolean isInternal(String line) {
        return false;
    }

    @Override
    List<String> uncalled() {
        return List.of(
                // The peer has only Object's.
                "mpi.Count hashCode[]");
    }

    private static Path binding() {
        return Prerequisite.cached("openmpi-java", "builds");
    }
}
