package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.expect;

import java.util.List;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Each rank prints its host and the ranks that share it, as the first library and each one named sees them. */
@Component(property = Program.NAME + "=whereabouts")
public final class Whereabouts implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        show();
        for (String wish : args) {
            try (Favourite favourite = new Favourite(wish)) {
                expect(mpi.switchPoint(), "the job moves to " + wish);
                show();
            }
        }
    }

    private void show() {
        int rank = mpi.world().rank();
        try (Communicator host = mpi.world().splitShared()) {
            System.out.println(mpi.properties().get(Mpi.VENDOR) + ": rank " + rank + " on "
                    + mpi.processorName() + " is one of " + host.size() + " from rank "
                    + host.allReduce(rank, Op.MIN));
        }
    }
}
