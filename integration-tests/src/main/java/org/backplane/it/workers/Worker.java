package org.backplane.it.workers;

import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A worker that does as its first argument says. */
@Component(service = Program.class, property = Program.NAME + "=worker")
public final class Worker implements Program {
    @Reference
    private Mpi mpi;

    @Override
    @SuppressWarnings("SystemExitOutsideMain") // Users' programs do.
    public void run(List<String> args) {
        Intercommunicator caller = mpi.parent().orElseThrow();
        switch (args.get(0)) {
            case "talks" -> {
                System.out.println(mpi.world().rank() + " of " + mpi.world().size() + " " + args.get(1));
                new Dialogue(caller, false).hold();
                caller.disconnect();
            }
            case "exits" -> {
                caller.send(Span.of(new long[] {ProcessHandle.current().pid()}), 0, 0);
                System.exit(0);
            }
            default -> {
                caller.send(Span.of(new long[] {ProcessHandle.current().pid()}), 0, 0);
                if (args.get(0).equals("throws")) {
                    caller.barrier();
                    throw new IllegalStateException("a worker's own fault");
                } else if (args.get(0).equals("waits")) {
                    caller.receive(Span.of(new int[1]), 0, 0);
                }
            }
        }
    }
}
