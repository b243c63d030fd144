package org.backplane.it.docs;

import java.util.Arrays;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The code of the page on workers. */
@Component(service = Program.class, property = Program.NAME + "=squares")
public final class Squares implements Program {
    @Reference
    private Workers workers;

    @Override
    public void run(List<String> args) {
        Assignment assignment =
                Assignment.program("square").withRanks(2).withBundles(FrameworkUtil.getBundle(Square.class));
        try (WorkerJob job = workers.start(assignment)) {
            Intercommunicator ranks = job.communicator();
            int[] numbers = {3, 4};
            ranks.scatter(Span.of(numbers), null, Mpi.ROOT);
            ranks.gather(null, Span.of(numbers), Mpi.ROOT);
            job.await();
            System.out.println(Arrays.toString(numbers));
        }
    }

    /** What each worker runs. */
    @Component(service = Program.class, property = Program.NAME + "=square")
    public static final class Square implements Program {
        @Reference
        private Mpi mpi;

        @Override
        public void run(List<String> args) {
            Intercommunicator caller = mpi.parent().orElseThrow();
            int[] number = new int[1];
            caller.scatter(null, Span.of(number), 0);
            number[0] *= number[0];
            caller.gather(Span.of(number), null, 0);
        }
    }
}
