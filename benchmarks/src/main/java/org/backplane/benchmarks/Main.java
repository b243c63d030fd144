package org.backplane.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.backplane.benchmarks.gpu.Vendor;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.backplane.benchmarks.job.Operation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = true,
        description = "Measures Backplane beside C and other Java bindings, and prints each ratio beside its target."
                + " Options that select take lists with commas.",
        footer = "%nFor tuning: benchmarks/run --config ffm --case ping-pong --size 8,4K --contender native,array")
public final class Main implements Callable<Integer> {
    private static final List<Integer> SIZES = List.of(8, 1 << 10, 16 << 10, 128 << 10, 1 << 20, 8 << 20, 64 << 20);
    private static final List<Integer> FAMILY_SIZES = List.of(8, 16 << 10, 1 << 20);
    private static final String OPEN_MPI = "openmpi";
    private static final int FEWEST_ROUNDS = 15;

    /** The buffers of the in-flight case hold a whole window of messages, and a family holds memory of its own. */
    private static final int LARGEST_IN_FLIGHT = 1 << 20;

    @Option(
            names = "--config",
            split = ",",
            paramLabel = "NAME",
            description = "ffm (JDK 25, G1), copy (JDK 25, a collector that cannot pin) or jna (JDK 17)."
                    + " Default: all, and ffm for --families.")
    private Set<Configuration> configurations = EnumSet.noneOf(Configuration.class);

    @Option(
            names = "--mpi",
            paramLabel = "NAME",
            description = "The library under all contenders: openmpi (default) or mpich.")
    private String mpi = OPEN_MPI;

    @Option(
            names = "--embedded",
            description = "Measure embedded ranks, in both APIs, beside C and MPJ Express instead, on JDK 25.")
    private boolean embedded;

    @Option(names = "--start", description = "Measure a job from start to exit instead, on JDK 25. It needs GNU time.")
    private boolean start;

    @Option(
            names = "--wide",
            description = "Measure first calls, odd spans, growth and workers instead. --gpu adds device spans.")
    private boolean wide;

    @Option(
            names = "--case",
            split = ",",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES}. Default: the first four.")
    private Set<Operation> operations = EnumSet.noneOf(Operation.class);

    @Option(
            names = "--families",
            description = "Select all the other cases, each of which stands for a family of calls.")
    private boolean families;

    @Option(
            names = "--size",
            split = ",",
            paramLabel = "BYTES",
            converter = Size.class,
            description = "Any multiple of 8; all but the first three cases take those up to 1M."
                    + " Default: 8,1K,16K,128K,1M,8M,64M, 8 for in-flight, and 8,16K,1M for a family.")
    private Set<Integer> sizes = new TreeSet<>();

    @Option(
            names = "--contender",
            split = ",",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES}. Backplane is native and array; c always runs."
                    + " Default: those that the configuration's targets need.")
    private Set<Contender> contenders = EnumSet.noneOf(Contender.class);

    @Option(
            names = "--gpu",
            paramLabel = "NAME",
            description = "Measure a device instead, on JDK 25: cuda beside C and JCuda, or opencl beside C and JOCL.")
    private @Nullable Vendor gpu;

    @Option(names = "--rounds", paramLabel = "N", description = "15 or more. Default: ${DEFAULT-VALUE}.")
    private int rounds = FEWEST_ROUNDS;

    @Option(names = "-J", paramLabel = "OPTION", description = "An option for the ranks' JVMs, as in -J-Xmx4g.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--jdk", paramLabel = "RELEASE=FOLDER", description = "The JDK to use as 17 or 25.")
    private Map<Integer, Path> jdks = new HashMap<>();

    @Option(names = "--markdown", paramLabel = "FILE", description = "Also write the tables to a file.")
    private @Nullable Path markdown;

    @Option(
            names = "--plot",
            paramLabel = "FILE",
            description = "Draw the first configuration as a PNG, such as docs/images/performance.png.")
    private @Nullable Path plot;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        List<Case> cases = cases();
        String mistake = mistake(cases);
        if (mistake != null) {
            System.err.println("benchmarks/run: " + mistake);
            return CommandLine.ExitCode.USAGE;
        }
        try {
            if (wide) {
                publish(new Jobs(checkout(), mpi, rounds, jvmOptions).runWide(newestJdk(), gpu));
            } else if (gpu != null) {
                publish(new Jobs(checkout(), mpi, rounds, jvmOptions).runOnDevice(gpu, newestJdk()));
            } else if (start) {
                publish(new Start(checkout(), newestJdk(), rounds, jvmOptions).measure());
            } else if (embedded) {
                publish(new Embedded(checkout(), newestJdk(), rounds, jvmOptions).measure(cases));
            } else {
                measure(cases);
            }
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            System.err.println("benchmarks/run: " + e.getMessage());
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    private void measure(List<Case> cases) throws IOException, InterruptedException {
        if (configurations.isEmpty()) {
            configurations = families ? EnumSet.of(Configuration.FFM) : EnumSet.allOf(Configuration.class);
        }
        for (Configuration configuration : configurations) {
            if (!jdks.containsKey(configuration.java)) {
                jdks.put(configuration.java, Jobs.findJdk(configuration.java));
            }
        }
        Jobs jobs = new Jobs(checkout(), mpi, rounds, jvmOptions);
        List<Results> all = new ArrayList<>();
        StringJoiner tables = new StringJoiner("\n");
        for (Configuration configuration : configurations) {
            System.err.println("Measuring " + configuration.title);
            Path jdk = Objects.requireNonNull(jdks.get(configuration.java)).toAbsolutePath();
            Results results = jobs.run(configuration, jdk, contenders(configuration), cases);
            String report = Report.of(results);
            System.out.println(report);
            all.add(results);
            tables.add(report);
        }
        if (markdown != null) {
            Files.writeString(markdown, tables.toString());
        }
        if (plot != null) {
            Plot.draw(all.get(0), plot);
        }
    }

    private Path newestJdk() throws IOException {
        int java = Configuration.FFM.java;
        return (jdks.containsKey(java) ? jdks.get(java) : Jobs.findJdk(java)).toAbsolutePath();
    }

    private void publish(String report) throws IOException {
        System.out.println(report);
        if (markdown != null) {
            Files.writeString(markdown, report);
        }
    }

    private static Path checkout() {
        return Path.of(System.getProperty("org.backplane.checkout"));
    }

    private List<Case> cases() {
        return Arrays.stream(Operation.values())
                .filter(this::isSelected)
                .flatMap(operation -> sizes(operation).map(bytes -> Case.atLeast(operation, bytes)))
                .distinct()
                .toList();
    }

    private boolean isSelected(Operation operation) {
        return operations.contains(operation) || (operation.isFamily() ? families : !families && operations.isEmpty());
    }

    private Stream<Integer> sizes(Operation operation) {
        if (sizes.isEmpty()) {
            return operation.isBasic()
                    ? SIZES.stream()
                    : operation.isFamily() ? FAMILY_SIZES.stream() : Stream.of(Double.BYTES);
        }
        return sizes.stream().sorted().filter(bytes -> operation.isBasic() || bytes <= LARGEST_IN_FLIGHT);
    }

    /** C comes first, since it sets the number of iterations. */
    private List<Contender> contenders(Configuration configuration) {
        Set<Contender> chosen = EnumSet.of(Contender.C);
        chosen.addAll(contenders.isEmpty() ? configuration.contenders() : contenders);
        return chosen.stream()
                .filter(configuration::canRun)
                .filter(contender -> mpi.equals(OPEN_MPI) || !contender.needsOpenMpi())
                .toList();
    }

    /** What is wrong with the options, found before minutes are spent on measuring. */
    private @Nullable String mistake(List<Case> cases) {
        if (rounds < FEWEST_ROUNDS) {
            return "--rounds is " + rounds + "; a median needs " + FEWEST_ROUNDS + " or more";
        }
        if (!List.of(OPEN_MPI, "mpich").contains(mpi)) {
            return "--mpi takes openmpi or mpich, not '" + mpi + "'";
        }
        if (embedded
                && (plot != null
                        || !mpi.equals(OPEN_MPI)
                        || !contenders.isEmpty()
                        || cases.stream()
                                .noneMatch(measured -> measured.operation().isBasic()))) {
            return "--embedded has its own contenders, no plot, and only the first three cases";
        }
        boolean narrowed = !configurations.isEmpty()
                || !operations.isEmpty()
                || families
                || !sizes.isEmpty()
                || !contenders.isEmpty();
        if ((gpu != null || start || wide)
                && (narrowed || embedded || plot != null || (start && (gpu != null || wide)))) {
            return (start ? "--start" : wide ? "--wide" : "--gpu")
                    + " has its own cases and contenders; it goes with --rounds, -J, --jdk and --markdown";
        }
        if (cases.isEmpty()) {
            return "in-flight and the families take sizes up to " + Case.size(LARGEST_IN_FLIGHT)
                    + "; give a smaller --size";
        }
        for (Case measured : cases) {
            if (!contenders.isEmpty()
                    && !Contender.C.supports(measured.operation())
                    && contenders.stream().noneMatch(contender -> contender.supports(measured.operation()))) {
                return measured.operation() + " has no such call in C; add array to --contender";
            }
        }
        if (plot != null
                && cases.stream().noneMatch(measured -> measured.operation().isBasic())) {
            return "--plot shows the first three cases; add one to --case";
        }
        for (Path file : Stream.concat(Stream.ofNullable(markdown), Stream.ofNullable(plot))
                .toList()) {
            Path folder = file.toAbsolutePath().getParent();
            if (folder == null || Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
                return "cannot write " + file + "; name a file in a folder that exists and is writable";
            }
        }
        return null;
    }
}
