package org.backplane.it.docs;

import java.util.List;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The first program in the docs. */
@Component(property = Program.NAME + "=hello")
public final class Hello implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        long total = world.allReduce(world.rank() + 1L, Op.SUM);
        System.out.println("rank " + world.rank() + " of " + world.size() + ": the total is " + total);
    }
}
