package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.backplane.diagnosis.Observer;
import org.backplane.mpi.spi.MpiCandidate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backplane run}. An option without a value must also be named in {@code bin/backplane}. */
@Command(
        name = "run",
        sortOptions = false,
        description = "Runs a program on several ranks. Under mpirun or srun, this is one rank of that job.")
final class RunCommand implements Callable<Integer> {
    private static final int MOST_RANKS_ON_A_SMALL_HOST = 256;

    @Option(
            names = {"-n", "-np"},
            paramLabel = "RANKS",
            description = "The number of ranks. Default: 1.")
    @Nullable
    Integer ranks;

    @Mixin
    Selection selection = new Selection();

    @Option(names = "--bundle", paramLabel = "JAR", description = "A bundle to start in each rank.")
    List<Path> bundles = new ArrayList<>();

    @Option(
            names = {"-cp", "-classpath", "--class-path"},
            paramLabel = "PATH",
            description = "The class path of a program that is no bundle.")
    @Nullable
    String classPath;

    @Option(names = "--api", paramLabel = "openmpi|mpijava", description = "The API in package mpi. Default: openmpi.")
    @Nullable
    Adapter api;

    @Option(names = "--deploy", paramLabel = "DIR", description = "A folder to watch for bundles and configuration.")
    @Nullable
    Path deploy;

    @Mixin
    Placement placement = new Placement();

    @Option(
            names = "--spawn",
            description = "Let the job spawn and use ports. On some MPIs its ranks then listen on TCP.")
    boolean spawn;

    @Option(names = "--profile", description = "End with a table of calls, bytes and time for each rank and operation.")
    boolean profile;

    @Option(names = "--caller", hidden = true, description = "The socket of the Workers service that starts this job.")
    @Nullable
    Path caller;

    @Option(names = "-J", paramLabel = "OPTION", description = "An option for each rank's JVM, as in -J-Xmx4g.")
    List<String> jvmOptions = new ArrayList<>();

    @Parameters(
            index = "0",
            paramLabel = "PROGRAM",
            description = "The name of a Program service, a main class, a jar or a .java file.")
    String program = "";

    @Parameters(index = "1..*", paramLabel = "ARG", description = "Passed to the program unchanged.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, String> properties = new HashMap<>(selection.properties());
        properties.put(MpiCandidate.ON_DEMAND, "true");
        properties.put(PlainProgram.API, Adapter.chosen(api).toString());
        if (profile) {
            properties.put(Observer.PROFILE, "process");
        }
        if (deploy != null) {
            properties.put(Deployment.FOLDER, Deployment.checked(deploy));
        }
        if (classPath != null) {
            properties.put(PlainProgram.CLASS_PATH, ClassPath.join(ClassPath.parse(classPath)));
        }
        int count = Objects.requireNonNullElse(ranks, 1);
        if (caller != null) {
            properties.putAll(Enlistment.properties(caller, count));
        }
        String name = PlainProgram.isFile(program) ? PlainProgram.locate(program) : program;
        RankPlan plan = new RankPlan(properties, bundles, name, arguments);
        // A step of one task, such as an interactive shell from srun, is somewhere to start a job from.
        Optional<Place> place = Place.here().filter(here -> here.size() > 1 || ranks == null || ranks == 1);
        if (place.isPresent() && caller == null) {
            checkFits(place.get());
            return RankProcess.run(plan);
        }
        checkHosts(count, new EmbeddedLaunch(count, jvmOptions, plan).isChosen());
        return new Job(caller == null ? count : count + 1, placement, spawn, jvmOptions, plan).run();
    }

    private void checkFits(Place place) {
        if (ranks != null && ranks != place.size()) {
            throw Problem.wrongCall("-n asks for " + ranks + " ranks, but "
                    + place.launched().launcher() + " has started " + place.size() + ". Leave out -n.");
        }
        if (placement.isGiven() || placement.hostTimeout != null) {
            throw Problem.wrongCall(Placement.OPTIONS + " come too late, because "
                    + place.launched().launcher() + " has started the ranks. Use its own options.");
        }
    }

    private void checkHosts(int count, boolean embedded) {
        int limit = Math.max(MOST_RANKS_ON_A_SMALL_HOST, Runtime.getRuntime().availableProcessors());
        if (count < 1) {
            throw Problem.wrongCall("-n must be at least 1, not " + count + ".");
        }
        if (embedded && placement.isGiven()) {
            throw Problem.wrongCall(
                    Placement.OPTIONS + " need a native MPI; the ranks of local are threads of one JVM.");
        }
        if (embedded && count > limit) {
            throw Problem.wrongCall("-n is " + count + ", but this host takes at most " + limit + " embedded ranks.");
        }
        if (placement.hostfile == null && count > limit) {
            throw Problem.wrongCall("-n is " + count + ", but this host takes at most " + limit
                    + " ranks, each being a JVM. Name more hosts with --hostfile.");
        }
        placement.check();
    }
}
