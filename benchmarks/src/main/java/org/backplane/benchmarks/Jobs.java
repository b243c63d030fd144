package org.backplane.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.backplane.benchmarks.gpu.Vendor;
import org.backplane.benchmarks.job.Benchmark;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.backplane.benchmarks.job.Sample;
import org.jspecify.annotations.Nullable;

/** Builds what the contenders need, and runs measuring jobs through the checkout's own {@code backplane}. */
record Jobs(Path checkout, String mpi, int rounds, List<String> jvmOptions) {
    /** A short run would otherwise time the first touch of each heap page, which a long job pays only once. */
    private static final String WARM_HEAP = "-XX:+AlwaysPreTouch";

    private static final Path JDKS = Path.of("/usr/lib/jvm");

    Results run(Configuration configuration, Path jdk, List<Contender> contenders, List<Case> cases)
            throws IOException, InterruptedException {
        Path module = checkout.resolve("benchmarks");
        Path peers = module.resolve("target/peers");

        make(
                checkout,
                jdk,
                mpi,
                contenders.stream().map(Contender::makeTarget).distinct().toList());

        ProcessBuilder job = new ProcessBuilder(checkout.resolve("backplane").toString(), "run", "-n", "2");
        job.command().addAll(List.of("--mpi", mpi, "--ffi", configuration.ffi));
        job.command()
                .addAll(List.of(
                        "--bundle", module.resolve("target/benchmarks.jar").toString()));
        Stream.concat(
                        Stream.of(configuration.collector, WARM_HEAP, "-Djava.library.path=" + peers),
                        jvmOptions.stream())
                .forEach(option -> job.command().add("-J" + option));
        job.command().add("benchmark");
        job.command().addAll(Benchmark.arguments(peers, rounds, contenders, cases));
        job.environment().put("JAVA_HOME", jdk.toString());

        StringBuilder setting = new StringBuilder();
        List<Sample> samples = new ArrayList<>();
        execute("the job", job, line -> {
            if (line.startsWith(Sample.PREFIX)) {
                samples.add(Sample.decode(line));
            } else if (line.startsWith(Benchmark.SETTING)) {
                setting.append(line.substring(Benchmark.SETTING.length()));
            } else {
                // Such as what a JVM option makes the ranks print.
                System.err.println(line);
            }
        });
        return new Results(configuration, setting.toString(), samples);
    }

    /** Measures a device, and gives the report as Markdown. */
    String runOnDevice(Vendor vendor, Path jdk) throws IOException, InterruptedException {
        make(checkout, jdk, mpi, List.of(vendor.toString()));
        return report(jdk, "gpu-benchmark", "--mpi", "local", "--gpu", vendor.toString());
    }

    /** Measures what the tuned cases leave out. */
    String runWide(Path jdk, @Nullable Vendor gpu) throws IOException, InterruptedException {
        make(checkout, jdk, mpi, List.of(Contender.C.makeTarget()));
        Stream<String> device = gpu == null ? Stream.of() : Stream.of("--gpu", gpu.toString());
        String[] options = Stream.concat(Stream.of("-n", "2", "--mpi", mpi, "-J" + WARM_HEAP), device)
                .toArray(String[]::new);
        return report(jdk, "wide-benchmark", options) + report(jdk, "workers-benchmark", "--mpi", "local");
    }

    /** Runs a program that prints its own report. */
    private String report(Path jdk, String program, String... options) throws IOException, InterruptedException {
        Path target = checkout.resolve("benchmarks/target");
        ProcessBuilder job = new ProcessBuilder(
                checkout.resolve("backplane").toString(),
                "run",
                "--bundle",
                target.resolve("benchmarks.jar").toString());
        job.command().addAll(List.of(options));
        jvmOptions.forEach(option -> job.command().add("-J" + option));
        job.command().addAll(List.of(program, target.resolve("peers").toString(), String.valueOf(rounds)));
        job.environment().put("JAVA_HOME", jdk.toString());
        StringBuilder report = new StringBuilder();
        execute("the job", job, line -> report.append(line).append('\n'));
        return report.toString();
    }

    static void make(Path checkout, Path jdk, String mpi, List<String> targets)
            throws IOException, InterruptedException {
        ProcessBuilder make = new ProcessBuilder(
                "make", "-s", "-C", checkout.resolve("benchmarks").toString(), "JAVAC=" + jdk.resolve("bin/javac"));
        make.command().addAll(targets);
        make.command().add("MPI=" + mpi);
        execute("building the contenders", make, System.err::println);
    }

    /** The JDK of one feature release, among the one that runs the driver and the system's. */
    static Path findJdk(int feature) throws IOException {
        List<Path> homes = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
        if (Files.isDirectory(JDKS)) {
            try (Stream<Path> installed = Files.list(JDKS)) {
                installed.sorted().forEach(homes::add);
            }
        }
        for (Path home : homes) {
            if (Files.isExecutable(home.resolve("bin/javac"))
                    && Files.exists(home.resolve("release"))
                    && Files.readAllLines(home.resolve("release")).stream()
                            .anyMatch(line -> line.matches("JAVA_VERSION=\"" + feature + "\\D.*"))) {
                return home;
            }
        }
        throw new IOException(
                "there is no JDK " + feature + " in " + JDKS + "; name one with --jdk " + feature + "=FOLDER");
    }

    static void execute(String what, ProcessBuilder command, Consumer<String> output)
            throws IOException, InterruptedException {
        Process process = command.redirectError(Redirect.INHERIT).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        process.getOutputStream().close();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            lines.lines().forEach(output);
        }
        if (process.waitFor() != 0) {
            throw new IOException(what + " failed with status " + process.exitValue());
        }
    }
}
