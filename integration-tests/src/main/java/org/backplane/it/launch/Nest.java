package org.backplane.it.launch;

import java.io.IOException;
import java.util.List;
import org.backplane.mpi.Program;
import org.backplane.mpi.spi.LaunchedRank;
import org.osgi.service.component.annotations.Component;

/** Runs its arguments as a command, on rank 0. The other ranks never touch MPI. */
@Component(property = Program.NAME + "=nest")
public final class Nest implements Program {
    @Override
    public void run(List<String> args) throws IOException, InterruptedException {
        if (LaunchedRank.of(System.getenv()).orElseThrow().rank() == 0) {
            int status = new ProcessBuilder(args).inheritIO().start().waitFor();
            if (status != 0) {
                throw new IOException("The inner job ended with status " + status);
            }
        }
    }
}
