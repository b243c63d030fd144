package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.MpiProvider;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;

/** Starts ranks with a provider's launcher, and sees the job to its end. */
record Job(int ranks, Placement placement, boolean dynamic, List<String> jvmOptions, RankPlan plan) {
    private static final String TERMINAL = "org.backplane.terminal";

    /** How long ranks get to exit by themselves, and then their launcher to end them. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private static final Duration GLANCE = Duration.ofMillis(100);

    /** Returns 0, or throws the {@link Problem} that has ended the job. */
    int run() throws IOException, InterruptedException {
        checkJvmOptions();
        EmbeddedLaunch embedded = new EmbeddedLaunch(ranks, jvmOptions, plan);
        if (embedded.isChosen()) {
            return embedded.run();
        }
        Scratch scratch = Scratch.create();
        AtomicReference<Runnable> ending = new AtomicReference<>(() -> {});
        // Serves the normal end and Ctrl-C alike. It waits for a start in progress, and forbids a later one.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            synchronized (ending) {
                Objects.requireNonNull(ending.getAndSet(null)).run();
                scratch.close();
            }
        }));
        // This framework only finds the installation. It is not stopped, which would take time from the ranks.
        Container container = new Container(scratch.folder(), plan.properties(), Job::findsMpi);
        if (!placement.isGiven() && embedded.standsIn(container)) {
            return embedded.run();
        }
        scratch.extendToSharedMemory();
        Path address = scratch.folder().resolve("socket");
        Output output = new Output();
        Verdict verdict = new Verdict();
        Start start = start(container, scratch.folder(), address);
        ProcessBuilder command = start.starter().command(start.job()).redirectInput(Redirect.INHERIT);
        ChildFailure child = new ChildFailure(scratch.folder().resolve("child-failure"));
        child.announce(command);
        Switchboard switchboard = new Switchboard(address, output, verdict, new HostWatch(ranks, placement.timeout()));
        Process launcher;
        synchronized (ending) {
            if (ending.get() == null) {
                return Problem.FAILURE;
            }
            launcher = command.start();
            switchboard.attach(launcher);
            ending.set(() -> {
                end(launcher, switchboard);
                switchboard.close();
            });
        }
        int launcherStatus = await(launcher, start, switchboard, verdict, child);
        // Ranks can be left only if the launcher itself was killed.
        switchboard.stopRanks();
        switchboard.drain();
        synchronized (ending) {
            if (ending.get() == null) {
                return Problem.FAILURE;
            }
        }
        int status = start.starter().status(start.job(), launcherStatus);
        if (Verdict.isSignal(launcherStatus) && start.starter().wasKilled(start.job())) {
            verdict.victimIs("its launcher");
        } else if (placement.hostfile == null && switchboard.connections() < ranks) {
            verdict.victimIs("a rank that was still starting");
        }
        if (!verdict.explains(status)) {
            output.releaseLauncher();
        }
        Optional<Problem> problem = verdict.problem(status);
        if (problem.isPresent()) {
            throw scratch.withShortages(problem.get());
        }
        if (!switchboard.hasHeardAll()) {
            throw Problem.cannotRun("the job has ended, but its launcher has dropped the last output of other hosts.");
        }
        return 0;
    }

    /** Returns the launcher's status, in which a signal from this process does not show. */
    private int await(Process launcher, Start start, Switchboard switchboard, Verdict verdict, ChildFailure child)
            throws IOException, InterruptedException {
        boolean forced = false;
        while (!launcher.waitFor(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
            switchboard.watch(GLANCE);
            if (switchboard.isStopping() || child.report(verdict) || isStuck(launcher, start, switchboard, verdict)) {
                forced |= end(launcher, switchboard);
            }
        }
        child.report(verdict);
        return forced ? Problem.FAILURE : launcher.exitValue();
    }

    /**
     * Whether the launcher has overlooked the loss of a rank. Hydra does if the rank had not begun to start MPI, and
     * Open MPI 4 when its own files have found no room.
     */
    private boolean isStuck(Process launcher, Start start, Switchboard switchboard, Verdict verdict) {
        int status = start.starter().status(start.job(), 0);
        return Verdict.isSignal(status)
                || (status != 0 && switchboard.connections() < ranks)
                || (verdict.isCutShort() && !Patience.until(() -> !launcher.isAlive(), GRACE));
    }

    private static boolean findsMpi(Bundle bundle) {
        return !bundle.getSymbolicName().matches("org\\.backplane\\.(examples|mpi\\.core|mpi\\.compat\\..*)");
    }

    private Start start(Container container, Path scratch, Path address) throws IOException {
        ServiceReference<JobStarter> starter = new Providers(container).select(JobStarter.class);
        UserBundles.resolve(container, plan.bundles());
        List<String> options = new ArrayList<>(List.of(
                "-D" + Switchboard.ADDRESS + "=" + address,
                CommandProcess.option(),
                "-D" + MpiProvider.PREFERRED + "=" + starter.getProperty(Mpi.PROVIDER)));
        if (Boolean.getBoolean(TERMINAL)) {
            options.add("-D" + TERMINAL + "=true");
        }
        options.addAll(jvmOptions);
        Optional<Path> hostfile = Optional.ofNullable(placement.hostfile);
        // Other hosts cannot see the job's folder, so their ranks compile for themselves.
        RankPlan unpacked = hostfile.isEmpty() ? new PlainProgram(plan).unpacked(scratch) : plan;
        List<String> rank = unpacked.command(options);
        Optional<Path> hosts = hostfile.map(file -> Hostfile.plainCopy(file, scratch));
        return new Start(
                container.service(starter).orElseThrow(),
                new JobStarter.Job(ranks, placement.bind, dynamic, hosts, placement.launcherOptions, scratch, rank));
    }

    /** Has a JVM read the options and stop before it starts, so that a wrong one is told once. */
    private void checkJvmOptions() throws IOException, InterruptedException {
        for (String option : jvmOptions) {
            if (!option.startsWith("-")) {
                throw Problem.wrongCall("-J takes an option of the JVM, as in -J-Xmx4g, not '" + option + "'.");
            }
        }
        if (jvmOptions.stream().allMatch(option -> option.startsWith("-D"))) {
            return;
        }
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(jvmOptions);
        command.add("-Xinternalversion");
        Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
        String answer = new String(java.getInputStream().readAllBytes(), UTF_8);
        if (java.waitFor() != 0) {
            throw Problem.wrongCall("Java refuses the -J options: " + answer);
        }
    }

    /** Returns whether the launcher has had to be killed. */
    private static boolean end(Process launcher, Switchboard switchboard) {
        // A launcher may leave behind its ssh to a host that is out of reach.
        List<ProcessHandle> agents = launcher.children().toList();
        switchboard.stopRanks();
        boolean forced = !Patience.until(() -> !launcher.isAlive(), GRACE);
        if (forced) {
            List<ProcessHandle> descendants = launcher.descendants().toList();
            launcher.toHandle().destroy();
            Patience.until(() -> !launcher.isAlive(), GRACE);
            descendants.forEach(ProcessHandle::destroyForcibly);
            launcher.toHandle().destroyForcibly();
        }
        agents.forEach(ProcessHandle::destroyForcibly);
        switchboard.drain(GRACE);
        return forced;
    }

    private record Start(JobStarter starter, JobStarter.Job job) {}
}
