package org.backplane.it.launch;

import java.util.List;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Waits for a service that never comes. */
@Component(property = Program.NAME + "=unsatisfied")
public final class Unsatisfied implements Program {
    @Reference(target = "(" + Mpi.PROVIDER + "=nonesuch)")
    private Mpi exotic;

    @Override
    public void run(List<String> args) {
        exotic.world().barrier();
    }
}
