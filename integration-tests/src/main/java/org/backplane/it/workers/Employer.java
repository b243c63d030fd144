package org.backplane.it.workers;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Program;
import org.backplane.mpi.Request;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Runs one job after another on the provider that its first argument names. The others name the cases. */
@Component(service = Program.class, property = Program.NAME + "=employer")
public final class Employer implements Program {
    @Reference
    private Workers workers;

    private String provider = "";

    @Override
    public void run(List<String> args) {
        provider = args.get(0);
        for (String name : args.subList(1, args.size())) {
            switch (name) {
                case "talks" -> talks();
                case "throws" ->
                    fails("throws", (job, pid) -> job.communicator().barrier(), "a worker's own fault");
                case "killed" ->
                    fails(
                            "waits",
                            (job, pid) -> ProcessHandle.of(pid).orElseThrow().destroyForcibly(),
                            "status 137");
                case "cancelled" -> fails("waits", (job, pid) -> job.cancel(), "have been cancelled");
                case "beheaded" ->
                    fails(
                            "waits",
                            (job, pid) -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly),
                            "the workers have failed");
                case "released" -> released();
                case "returns", "exits" -> endsEarly(name);
                case "unknown" -> unknown();
                default -> dies();
            }
            expectEqual(ProcessHandle.current().descendants().toList(), List.of());
            eventually(
                    "the end of the job's threads",
                    () -> Thread.getAllStackTraces().keySet().stream()
                            .noneMatch(thread -> thread.getName().startsWith("backplane-workers")));
            System.out.println(name);
        }
    }

    private void talks() {
        List<String> lines = new ArrayList<>();
        try (WorkerJob job =
                workers.start(assignment("talks", "$HOME 'a' -n").withRanks(2).withOutput(lines::add))) {
            new Dialogue(job.communicator(), true).hold();
            job.await();
            expectEqual(job.onExit().join(), 0);
            expectThrown(MpiException.class, () -> job.communicator().barrier());
        }
        expectEqual(Set.copyOf(lines), Set.of("0 of 2 $HOME 'a' -n", "1 of 2 $HOME 'a' -n"));
    }

    /** Calls that are under way fail, and so do later ones. */
    private void fails(String how, BiConsumer<WorkerJob, Long> blow, String cause) {
        try (WorkerJob job = workers.start(assignment(how).withErrors(line -> {}))) {
            Intercommunicator link = job.communicator();
            long pid = pidOf(link);
            Request pending = link.async().receive(Span.of(new int[1]), 0, 1);
            try {
                blow.accept(job, pid);
            } catch (MpiException outrun) {
                expectEqual(outrun.errorClass(), ErrorClass.UNAVAILABLE);
            }
            for (Runnable call : List.<Runnable>of(link::barrier, pending::await, link::duplicate, job::await)) {
                expectFailure(ErrorClass.UNAVAILABLE, cause, call);
            }
            expect(job.onExit().join() != 0, "the status tells of the failure");
        }
    }

    /** What was sent can still be received, and then nothing is waited for. */
    private void endsEarly(String how) {
        try (WorkerJob job = workers.start(assignment(how))) {
            expectFailure(
                    ErrorClass.UNAVAILABLE,
                    "has returned",
                    () -> job.communicator().receive(Span.of(new int[1]), 0, 1));
            expect(pidOf(job.communicator()) > 0, "the worker's last message is there");
            job.await();
        }
    }

    /** A bundle lets go of the service, as when it stops, while its job is still starting. */
    private void released() {
        BundleContext other = FrameworkUtil.getBundle(Employer.class)
                .getBundleContext()
                .getBundle(0)
                .getBundleContext();
        ServiceReference<Workers> reference = other.getServiceReference(Workers.class);
        Workers own = other.getService(reference);
        WorkerJob job = own.start(assignment("waits"));
        other.ungetService(reference);
        expectFailure(ErrorClass.SPAWN, "have been cancelled", job::communicator);
        expectFailure(ErrorClass.UNAVAILABLE, "has been released", () -> own.start(assignment("waits")));
    }

    private void unknown() {
        try (WorkerJob job =
                workers.start(Assignment.program("nobody").withMpi(provider).withErrors(line -> {}))) {
            expectFailure(ErrorClass.SPAWN, "there is no program 'nobody'", job::communicator);
            expectEqual(job.onExit().join(), 2);
        }
    }

    /** Whoever runs this sees that no process and no file is left. */
    private void dies() {
        pidOf(workers.start(assignment("waits")).communicator());
        Runtime.getRuntime().halt(0);
    }

    /** Most of the bundles are the workers' own too, and must do no harm. */
    private Assignment assignment(String... arguments) {
        return Assignment.program("worker", arguments)
                .withBundles(
                        FrameworkUtil.getBundle(Worker.class).getBundleContext().getBundles())
                .withMpi(provider);
    }

    private static long pidOf(Intercommunicator link) {
        long[] pid = new long[1];
        link.receive(Span.of(pid), 0, 0);
        return pid[0];
    }

    private static void expectFailure(ErrorClass errorClass, String cause, Runnable call) {
        MpiException failure = expectThrown(MpiException.class, call);
        expect(failure.errorClass() == errorClass && failure.toString().contains(cause), failure + " says " + cause);
    }
}
