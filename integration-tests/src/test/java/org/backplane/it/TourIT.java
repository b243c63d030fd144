package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs the programs that the README and the docs quote. */
@Execution(ExecutionMode.CONCURRENT)
class TourIT {
    @Test
    void hello() {
        assertThat(Job.of("hello").ranks(2).run().assertSuccess().lines())
                .containsExactlyInAnyOrder("rank 0 of 2: the total is 3", "rank 1 of 2: the total is 3");
    }

    @Test
    void tour() {
        assertThat(Job.of("tour").ranks(4).run().assertSuccess().lines())
                .containsExactlyInAnyOrder(
                        "first 1.5",
                        "token 2 from 2 count 1",
                        "sum 39.0 largest Indexed[value=9.0, index=1]",
                        "row 5",
                        "residual 3.0",
                        "total 64",
                        "matched 2",
                        "setting 42",
                        "norm 3 complex [4.0, 6.0]",
                        "neighbours [2, 0]",
                        "rank 1 says 10",
                        "rank 2 says 20",
                        "rank 3 says 30",
                        "send on rank 0: destination 7 is not a rank of the communicator; use 0 to 3 or Mpi.NO_RANK");
    }

    @Test
    void farm() {
        assertThat(Job.of("farm")
                        .options("--spawn")
                        .options("--mpi", "local")
                        .run()
                        .assertSuccess()
                        .lines())
                .containsExactlyInAnyOrder("[21, 42]", "Report[host=survey, readings=[1.5, 2.5]] from 1");
    }

    @Test
    void windowsThatAreLeftOpenLetTheJobEnd() {
        assertThat(Job.of("window-tour")
                        .mpi(Installation.MPICH_4)
                        .ranks(2)
                        .run()
                        .assertSuccess()
                        .lines())
                .containsExactly("tickets 1, halo 1.0, ranks 2");
    }
}
