package org.backplane.mpi.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Spawn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Runs tests that are meant to fail, and looks at what their author would see. */
@Timeout(60)
class RanksTest {
    private static final List<String> CALLS = new CopyOnWriteArrayList<>();

    @Test
    void theMethodRunsOnceOnEachRankOfEachSize() {
        assertThat(run("counts").getStatus()).isEqualTo(TestExecutionResult.Status.SUCCESSFUL);
        assertThat(CALLS).containsExactlyInAnyOrder("0/1", "0/2", "1/2");
    }

    @Test
    void theFailingRanksAssertionIsReportedAndTheOthersAreReleased() {
        AssertionFailedError failure = (AssertionFailedError) thrownBy("asserts");

        assertThat(failure).hasMessage("rank 2 of 3: expected: <0> but was: <1>");
        assertThat(failure.getActual().getValue()).isEqualTo(1);
        assertThat(failure.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("asserts"));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("rank-"));
    }

    @Test
    void spawningSaysWhereItWorks() {
        assertThat(thrownBy("spawns")).hasMessageContainingAll("'backplane run'", "not a test", "worker");
    }

    @Test
    void anExceptionIsAnErrorWithItsRank() {
        assertThat(thrownBy("throwsChecked"))
                .hasMessage("rank 1 of 3: java.io.IOException: no disk")
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aDeadlockIsReportedEvenUnderATimeout() {
        assertThat(thrownBy("deadlocks"))
                .hasMessageContainingAll(
                        "deadlock",
                        "rank 0: waiting for ranks 1, 2 to call barrier",
                        "Samples.deadlocks(RanksTest.java:");
    }

    @Test
    void anAbortFailsTheTestAndSparesTheJvm() {
        assertThat(thrownBy("aborts")).hasMessage("rank 1 of 3 aborted the job with status 9");
    }

    @Test
    void anAssumptionSkipsTheTest() {
        assertThat(thrownBy("assumes")).isInstanceOf(TestAbortedException.class);
    }

    @Test
    void aJobNeedsARank() {
        assertThat(thrownBy("empty")).hasMessageContaining("cannot have 0 ranks");
    }

    private static Throwable thrownBy(String method) {
        return run(method).getThrowable().orElseThrow();
    }

    private static TestExecutionResult run(String method) {
        List<TestExecutionResult> results = new ArrayList<>();
        TestExecutionListener listener = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) {
                    results.add(result);
                }
            }
        };
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectMethod(Samples.class, method, Communicator.class))
                                .build(),
                        listener);
        assertThat(results).hasSize(1);
        return results.get(0);
    }

    /** Maven leaves nested classes alone. */
    @Ranks(3)
    static class Samples {
        @Test
        void spawns(Communicator world) {
            world.spawn(Spawn.program("worker"));
        }

        @Test
        @Ranks({1, 2})
        void counts(Communicator world) {
            CALLS.add(world.rank() + "/" + world.size());
        }

        @Test
        void asserts(Communicator world) {
            assertEquals(0, world.rank() / 2);
            world.barrier();
        }

        @Test
        void throwsChecked(Communicator world) throws IOException {
            if (world.rank() == 1) {
                throw new IOException("no disk");
            }
            world.receive(Span.of(new int[1]), 1, 0);
        }

        @Test
        @Timeout(30)
        void deadlocks(Communicator world) {
            if (world.rank() == 0) {
                world.barrier();
            }
        }

        @Test
        void aborts(Communicator world) {
            if (world.rank() == 1) {
                world.abort(9);
            }
            world.barrier();
        }

        @Test
        void assumes(Communicator world) {
            assumeTrue(world.rank() != 1);
            world.barrier();
        }

        @Test
        @Ranks(0)
        void empty(Communicator world) {
            world.barrier();
        }
    }
}
