package org.backplane.it.launch;

import java.util.List;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Prints, on rank 0, how many ranks answer. */
@Component(property = Program.NAME + "=count-ranks")
public final class CountRanks implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        int ranks = world.allReduce(1, Op.SUM);
        if (world.rank() == 0) {
            System.out.println("ranks: " + ranks);
        }
    }
}
