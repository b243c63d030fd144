package org.backplane.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.backplane.benchmarks.job.Timing;

/** The time from start to exit of a job of two ranks that only meet, beside that on Open MPI's Java binding. */
record Start(Path checkout, Path jdk, int rounds, List<String> jvmOptions) {
    private static final String PROGRAMS = "org.backplane.benchmarks.start.";

    /** Gives the report as Markdown. */
    String measure() throws IOException, InterruptedException {
        Jobs.make(checkout, jdk, "openmpi", List.of("start"));
        Row peer = new Row("Open MPI Java", peer(), new ArrayList<>());
        List<Row> rows = List.of(
                peer,
                new Row("Backplane", backplane("openmpi"), new ArrayList<>()),
                new Row("Backplane, local", backplane("local"), new ArrayList<>()));
        // The round before the first fills the caches.
        for (int round = -1; round < rounds; round++) {
            for (Row row : rows) {
                Run run = time(row.command);
                if (round >= 0) {
                    row.runs.add(run);
                }
            }
        }
        Table<Row> table = new Table<>(rows);
        table.column("Job", Row::name);
        table.column("Start to exit", row -> format("%.2f s", row.median(Run::seconds)));
        table.column("/ Open MPI Java (max 4)", row -> format("%.1f", row.ratioTo(peer)));
        table.column("CPU", row -> format("%.2f s", row.median(Run::cpuSeconds)));
        table.column("Largest process (max 150)", row -> format("%.0f MiB", row.median(Run::kibibytes) / 1024));
        return "### Start to exit\n\nTwo ranks, " + jdk.getFileName() + ". Each figure is the median of " + rounds
                + " rounds.\n\n" + table;
    }

    private List<String> backplane(String mpi) {
        Path command = checkout.resolve("distribution/target/backplane/bin/backplane");
        List<String> words = new ArrayList<>(List.of(command.toString(), "run", "-n", "2", "--mpi", mpi));
        jvmOptions.forEach(option -> words.add("-J" + option));
        words.addAll(List.of("-cp", peers(), PROGRAMS + "BackplaneStart"));
        return words;
    }

    /** The settings are those that Backplane makes for one host. */
    private List<String> peer() {
        List<String> words = new ArrayList<>(List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe"));
        words.addAll(List.of("--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"));
        words.addAll(List.of("-x", "HWLOC_COMPONENTS=-opencl", "--bind-to", "none", "-n", "2"));
        words.addAll(List.of(jdk.resolve("bin/java").toString(), "--enable-native-access=ALL-UNNAMED"));
        words.addAll(jvmOptions);
        words.addAll(List.of("-Djava.library.path=" + peers() + "/stock", "-cp", peers(), PROGRAMS + "OpenMpiStart"));
        return words;
    }

    private Run time(List<String> command) throws IOException, InterruptedException {
        Path usage = Path.of(peers(), "usage");
        ProcessBuilder timed = new ProcessBuilder("time", "-o", usage.toString(), "-f", "%e %U %S %M");
        timed.command().addAll(command);
        timed.environment().put("JAVA_HOME", jdk.toString());
        Jobs.execute("the job", timed, System.err::println);
        double[] figures = Arrays.stream(Files.readString(usage).strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Run(figures[0], figures[1] + figures[2], figures[3]);
    }

    private String peers() {
        return checkout.resolve("benchmarks/target/peers").toString();
    }

    private static String format(String pattern, double figure) {
        return String.format(Locale.ROOT, pattern, figure);
    }

    private record Run(double seconds, double cpuSeconds, double kibibytes) {}

    private record Row(String name, List<String> command, List<Run> runs) {
        double median(ToDoubleFunction<Run> figure) {
            return Timing.median(runs.stream().mapToDouble(figure).toArray());
        }

        double ratioTo(Row other) {
            return Timing.median(IntStream.range(0, runs.size())
                    .mapToDouble(round -> runs.get(round).seconds / other.runs.get(round).seconds)
                    .toArray());
        }
    }
}
