package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expectEqual;

import java.time.Duration;
import java.util.List;
import org.backplane.conformance.Case;
import org.backplane.conformance.Suite;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Cases that go wrong on the last rank on purpose, to show that the runner names them and that the job ends. */
@Component(service = Program.class, property = Program.NAME + "=" + FaultyCases.PROGRAM)
public final class FaultyCases implements Program {
    public static final String PROGRAM = "faulty-cases";

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Suite suite = new Suite(this);
        Communicator runner = mpi.world().duplicate();
        suite.run(suite.select(args), runner.rank(), runner::barrier, Duration.ofSeconds(2));
    }

    @Case
    void aborts() {
        if (isLast()) {
            mpi.world().abort(7);
        }
    }

    @Case
    void fails() {
        expectEqual(isLast() ? "wrong" : "right", "right");
        mpi.world().barrier();
    }

    @Case
    void hangs() {
        if (isLast()) {
            mpi.world().receive(Span.of(new int[1]), 0, 0);
        }
    }

    @Case
    void passes() {
        mpi.world().barrier();
    }

    @Case
    void skips() {
        assume(false, "it is meant to");
    }

    private boolean isLast() {
        return mpi.world().rank() == mpi.world().size() - 1;
    }
}
