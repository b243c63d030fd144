package org.backplane.it.spawn;

import java.util.List;
import java.util.Optional;
import org.backplane.memory.Span;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.Spawn;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Waits for a child that goes wrong as the argument says: throws, exits, waits, or else is that command. */
@Component(service = Program.class, property = Program.NAME + "=bad-child")
public final class BadChild implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        String how = args.get(0);
        Optional<Intercommunicator> parent = mpi.parent();
        if (parent.isEmpty()) {
            Spawn child = how.matches("throws|exits|waits") ? Spawn.program("bad-child", how) : Spawn.command(how);
            mpi.world().spawn(child).barrier();
        } else if (how.equals("throws")) {
            throw new IllegalStateException("out of cheese");
        } else if (how.equals("exits")) {
            System.exit(7);
        } else {
            parent.get().receive(Span.of(new int[1]), 0, 4);
        }
    }
}
