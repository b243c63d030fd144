package org.backplane.launcher;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.backplane.diagnosis.Observer;
import org.backplane.diagnosis.Profile;
import org.backplane.mpi.spi.MpiProvider;

/** A JVM that is one rank: its streams and its exit. */
final class RankProcess {
    private RankProcess() {}

    /** Returns the status with which to exit. The provider's shutdown hook then finalises MPI. */
    static int run(RankPlan plan) {
        Place place = Place.inEnvironment().orElseThrow();
        RankName name = new RankName(Spawner.title(plan), place.rank());
        Supervisor supervisor = Optional.ofNullable(System.getProperty(Switchboard.ADDRESS))
                .map(address -> ParentLink.connect(Path.of(address), name).orElseGet(() -> new Relay(name)))
                .orElseGet(() -> new ForeignLauncher(place));
        Charset charset = Charset.forName(System.getProperty("native.encoding"));
        LineBuffer lines = new LineBuffer(supervisor.out());
        System.setOut(new PrintStream(lines, false, charset));
        System.setErr(new PrintStream(supervisor.err(), true, charset));
        AtomicBoolean returned = new AtomicBoolean();
        try {
            Scratch storage = supervisor.storage();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                lines.close();
                if (Observer.isOn()) {
                    supervisor.profiled(name, Profile.rows());
                }
                if (!returned.get() && isExitCalled()) {
                    supervisor.exiting();
                } else if (!returned.get()) {
                    // A signal is how a launcher ends a job, which is nothing for each rank to report.
                    System.setProperty(MpiProvider.FINALIZE, "false");
                }
                storage.close();
            }));
            StatusDesk.open(storage.folder(), () -> RankStatus.ofProcess(name));
            Rank.run(plan, new Container(storage.folder(), plan.properties()));
            supervisor.finished();
            return 0;
        } catch (Throwable thrown) {
            System.setProperty(MpiProvider.FINALIZE, "false");
            Problem problem = Problem.of(thrown).in(Spawner.title(plan));
            if (!isExiting()) {
                supervisor.failed(problem);
            }
            return problem.status();
        } finally {
            returned.set(true);
        }
    }

    /** What fails in a rank that is being ended already only follows from that, and must not pass for the cause. */
    private static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException exiting) {
            return true;
        }
    }

    /** Tells {@code System.exit} from a signal, which runs the same hooks. */
    private static boolean isExitCalled() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }
}
