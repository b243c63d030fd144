package org.backplane.it.launch;

import java.util.List;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Writes long lines of its rank's digit, in flushed pieces, and ends with an unfinished one. */
@Component(property = Program.NAME + "=chatter")
public final class Chatter implements Program {
    public static final int LINES = 200;
    public static final int LENGTH = 10_000;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        String half = Integer.toString(mpi.world().rank()).repeat(LENGTH / 2);
        mpi.world().barrier();
        for (int line = 1; line <= LINES; line++) {
            System.out.print(half);
            System.out.flush();
            System.out.print(line < LINES ? half + "\n" : half);
        }
    }
}
