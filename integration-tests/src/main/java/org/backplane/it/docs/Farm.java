package org.backplane.it.docs;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.ObjectCollectives;
import org.backplane.mpi.Program;
import org.backplane.mpi.Received;
import org.backplane.mpi.Spawn;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The code of the pages on processes and on objects. */
@Component(service = Program.class, property = Program.NAME + "=farm")
public final class Farm implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Optional<Intercommunicator> parent = mpi.parent();
        if (parent.isEmpty()) {
            Intercommunicator workers =
                    mpi.self().spawn(Spawn.program("farm", "21").withRanks(2));
            int[] answers = new int[workers.remoteSize()];
            workers.gather(null, Span.of(answers), Mpi.ROOT);
            workers.disconnect();
            System.out.println(Arrays.toString(answers));
        } else {
            int[] answer = {Integer.parseInt(args.get(0)) * (mpi.world().rank() + 1)};
            parent.get().gather(Span.of(answer), null, 0);
            parent.get().disconnect();
        }
        if (mpi.world().size() == 2) {
            report(mpi.world());
        }
    }

    private static void report(Communicator world) {
        ObjectCollectives objects = world.objects();
        String job = objects.broadcast(world.rank() == 0 ? "survey" : null, String.class, 0);
        if (world.rank() == 1) {
            objects.send(new Report(job, List.of(1.5, 2.5)), 0, 0);
        } else {
            Received<Report> got = objects.receive(Report.class, Mpi.ANY_SOURCE, Mpi.ANY_TAG);
            System.out.println(got.value() + " from " + got.source());
        }
    }

    record Report(String host, List<Double> readings) implements Serializable {}
}
