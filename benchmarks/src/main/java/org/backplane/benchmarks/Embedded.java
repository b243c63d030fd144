package org.backplane.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Timing;
import org.jspecify.annotations.Nullable;

/**
 * The embedded provider beside C on Open MPI and MPJ Express on threads, whose classes also run on the mpiJava adapter.
 * These cannot share a job, so the jobs stay up together and take turns in each round, while the others sleep.
 */
record Embedded(Path checkout, Path jdk, int rounds, List<String> jvmOptions) {
    /** Where Debian's libmpj-java lies. */
    private static final String MPJ = "/usr/share/mpj";

    private static final String MPJ_TIMER = "org.backplane.benchmarks.loops.MpjTimer";

    /** How many times as fast as MPJ Express a ping-pong must be, by its size. */
    private static final Map<Integer, Double> SPEED_UPS = Map.of(8, 10.0, 1 << 20, 2.0);

    /** Measures the blocking cases, and gives the report as Markdown. */
    String measure(List<Case> all) throws IOException, InterruptedException {
        List<Case> cases =
                all.stream().filter(measured -> measured.operation().isBasic()).toList();
        Jobs.make(checkout, jdk, "openmpi", List.of("embedded"));
        List<Row> rows = new ArrayList<>();
        try (Coprocess c = new Coprocess("C", c());
                Coprocess local =
                        new Coprocess("Backplane", backplane("--bundle", module("target/benchmarks.jar"), "timer"));
                Coprocess mpj = new Coprocess("MPJ Express", mpj());
                Coprocess adapter = new Coprocess(
                        "The mpiJava adapter", backplane("--api", "mpijava", "-cp", mpjClasses(), MPJ_TIMER))) {
            List<Coprocess> contenders = List.of(c, local, mpj, adapter);
            // The small cases run before anything is timed, so the code is compiled for the mix, as in a real program.
            for (int pass = 0; pass < 4; pass++) {
                for (Case measured : cases.stream()
                        .filter(each -> each.bytes() < Target.LARGE)
                        .toList()) {
                    local.warmUp(measured);
                    mpj.warmUp(measured);
                    adapter.warmUp(measured);
                }
            }
            for (Case measured : cases) {
                rows.add(race(measured, contenders));
            }
        }
        Table<Row> table = new Table<>(rows);
        table.column("Case", row -> row.measured.toString());
        table.column("C, one call", row -> Scorecard.duration(Timing.median(row.c)));
        table.column("local, one call", row -> Scorecard.duration(Timing.median(row.local)));
        table.column("local / c", row -> judge(ratio(row.local, row.c), "max", 1.0));
        table.column("MPJ Express / local", row -> judge(ratio(row.mpj, row.local), "min", row.speedUp()));
        table.column("mpijava / local", row -> judge(ratio(row.adapter, row.local), "max", null));
        table.column("MPJ Express / mpijava", row -> judge(ratio(row.mpj, row.adapter), "min", 1.0));
        return "### The embedded provider\n\nTwo ranks, arrays of doubles, " + jdk.getFileName()
                + ". Each ratio of times is the median of " + rounds + " rounds.\n\n" + table;
    }

    private Row race(Case measured, List<Coprocess> contenders) throws IOException {
        double[][] times = new double[contenders.size()][rounds];
        for (Coprocess contender : contenders) {
            contender.warmUp(measured);
        }
        for (int turn = 0; turn < rounds * contenders.size(); turn++) {
            int round = turn / contenders.size();
            int index = (turn + round) % contenders.size();
            times[index][round] = contenders.get(index).time(measured);
        }
        return new Row(measured, times[0], times[1], times[2], times[3]);
    }

    private ProcessBuilder c() {
        return new ProcessBuilder(
                "mpirun.openmpi",
                "--allow-run-as-root",
                "--oversubscribe",
                "--mca",
                "btl",
                "self,vader",
                "--mca",
                "oob_tcp_if_include",
                "lo",
                "-n",
                "2",
                module("target/peers/timer"));
    }

    private ProcessBuilder backplane(String... program) {
        ProcessBuilder job =
                new ProcessBuilder(checkout.resolve("backplane").toString(), "run", "-n", "2", "--mpi", "local");
        jvmOptions.forEach(option -> job.command().add("-J" + option));
        job.command().addAll(List.of(program));
        job.environment().put("JAVA_HOME", jdk.toString());
        return job;
    }

    /**
     * MPJ Express's own script runs this class too, with these arguments, but in a child that gets no standard input.
     */
    private ProcessBuilder mpj() {
        String shared = Stream.of("smpdev", "xdev", "mpjbuf", "loader2", "starter", "mpiExp")
                .map(jar -> MPJ + "/lib/" + jar + ".jar:")
                .collect(Collectors.joining("", "", "/usr/share/java/log4j-1.2.jar"));
        ProcessBuilder job = new ProcessBuilder(
                jdk.resolve("bin/java").toString(),
                "-cp",
                shared,
                "runtime.starter.MulticoreStarter",
                module("target"),
                "2",
                "smpdev",
                "useLocalLoader",
                mpjClasses() + ":" + MPJ + "/lib/mpi.jar",
                MPJ_TIMER);
        job.environment().put("MPJ_HOME", MPJ);
        return job;
    }

    private String mpjClasses() {
        return module("target/peers/mpj") + ":" + module("target/benchmarks.jar");
    }

    private String module(String file) {
        return checkout.resolve("benchmarks").resolve(file).toString();
    }

    private static double ratio(double[] times, double[] others) {
        return Timing.median(IntStream.range(0, times.length)
                .mapToDouble(round -> times[round] / others[round])
                .toArray());
    }

    private static String judge(double ratio, String bound, @Nullable Double limit) {
        String text = String.format(Locale.ROOT, "%.2f", ratio);
        if (limit == null) {
            return text;
        }
        boolean met = bound.equals("max") ? ratio <= limit : ratio >= limit;
        return text + " (" + bound + " " + limit.intValue() + ") " + (met ? "met" : "MISSED");
    }

    /** The time of one call in each round. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    private record Row(Case measured, double[] c, double[] local, double[] mpj, double[] adapter) {
        @Nullable
        Double speedUp() {
            return measured.operation() == Operation.PING_PONG ? SPEED_UPS.get(measured.bytes()) : null;
        }
    }
}
