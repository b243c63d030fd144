package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The profile, Flight Recorder's events and {@code backplane status}, as docs/observing.md has them. */
@Execution(ExecutionMode.CONCURRENT)
class ObservingIT {
    private static final String QUICK = "-XX:TieredStopAtLevel=1";
    private static final Pattern ROW = Pattern.compile(" *(\\d+)  (.+?) +(\\d+) +(\\d+) +\\d+\\.\\d{6}");

    private static final List<String> STALLED = List.of(
            ": in receive from rank 1 with tag 7 on rows\n      at org.backplane.it.observe.Stall.expect(Stall.java:",
            "thread awaiting: in await for the receive from any rank with tag 9 on rows\n",
            "thread joining: in broadcast rooted at rank 1 on rows\n",
            "pending: receive from rank 1 with tag 8 on MPI_COMM_WORLD (3 times)\n",
            "pending: receive from rank 1 with tag 10 on MPI_COMM_WORLD\n",
            ": outside MPI, waiting for a time\n      at org.backplane.it.observe.Stall.dawdle(Stall.java:");

    @TempDir
    Path folder;

    @Test
    void everyFamilyIsInTheProfileAndInARecording() throws IOException {
        Outcome outcome = Job.of("sampler")
                .ranks(2)
                .mpi(Installation.OPEN_MPI_4)
                .options("--profile", "--gpu", "opencl")
                .jvmOption("-XX:StartFlightRecording:settings=none,filename=" + folder)
                .jvmOption("-Dexcursion=" + Installation.MPICH_4.option())
                .jvmOption(QUICK)
                .run()
                .assertStatus(0);

        assertThat(outcome.err()).containsOnlyOnce("seconds");
        assertThat(rows(outcome))
                .contains("0 send 1000 8000", "1 receive 1000 8000")
                .filteredOn(row -> row.startsWith("0 "))
                .containsExactlyInAnyOrder(
                        "0 send 1000 8000",
                        "0 async receive 1 16",
                        "0 start send 1 16",
                        "0 awaitAll 1 0",
                        "0 allReduce 1 8",
                        "0 broadcast 1 20",
                        "0 async barrier 1 0",
                        "0 await 1 0",
                        "0 allocateWindow 1 0",
                        "0 window fence 1 0",
                        "0 window put 1 12",
                        "0 window epoch close 1 0",
                        "0 window close 1 0",
                        "0 file open 1 0",
                        "0 file writeAll 1 24",
                        "0 file close 1 0",
                        "0 gpu allocate 1 0",
                        "0 gpu compile 1 0",
                        "0 gpu stream 1 0",
                        "0 gpu copy to device 1 32",
                        "0 gpu kernel 1 0",
                        "0 gpu launch 1 0",
                        "0 gpu await 1 0",
                        "0 gpu copy to host 1 4",
                        "0 switch 1 0");
        List<String> events = events();
        assertThat(events)
                .contains(
                        "send 8 0 MPI_COMM_WORLD 1 7",
                        "broadcast 20 0 MPI_COMM_WORLD 1 N/A",
                        "window put 12 1 window of int elements 0 N/A",
                        "switch 0 1 MPI_COMM_WORLD N/A N/A",
                        "compile 0 opencl device 0 twice.cl",
                        "launch 0 opencl device 0 twice")
                .hasSize(rows(outcome).stream()
                        .mapToInt(row -> Integer.parseInt(row.replaceAll(".* (\\d+) \\d+", "$1")))
                        .sum())
                .filteredOn("receive 8 1 MPI_COMM_WORLD 0 7"::equals)
                .hasSize(1000);
    }

    @Test
    void embeddedRanksSayWhatTheyWaitForAndAreRecordedOnRequest() throws IOException {
        Jdk jdk = Jdk.oldest();
        Job job = Job.of("stall", "until watched")
                .ranks(2)
                .on(jdk)
                .options("--mpi", "local")
                .jvmOption(QUICK);
        try (Running running = job.command().in(folder).start()) {
            String process = awaitStall(running).replaceFirst("(?s)rank 0 \\(process (\\d+).*", "$1");
            Command.of(jdk.home().resolve("bin/jcmd"), process, "JFR.start", "settings=none", "filename=" + folder)
                    .run()
                    .assertSuccess();
            Files.createFile(folder.resolve("go"));
            running.finish().assertSuccess();
        }
        assertThat(events()).contains("scan 8 0 MPI_COMM_WORLD N/A N/A", "scan 8 1 MPI_COMM_WORLD N/A N/A");
    }

    @Test
    void ranksOfTheUsersMpirunAnswerAndPrintTheirOwnProfiles() throws IOException {
        Path classes = folder.resolve("classes");
        Command command = Job.of("stall")
                .options("--profile")
                .jvmOption("-Xlog:class+load:file=" + classes + ":uptimemillis")
                .jvmOption(QUICK)
                .command()
                .under(Installation.OPEN_MPI_4.launcher(), "--allow-run-as-root", "--oversubscribe", "-n", 2);
        try (Running running = command.in(folder).start()) {
            awaitStall(running, "thread fencing: in fence on the window of int elements\n");
            Files.createFile(folder.resolve("go"));
            assertThat(rows(running.finish().assertStatus(0))).contains("0 receive 1 4", "1 send 6 24");
        }
        assertThat(Files.readString(classes))
                .as("the classes of the first five seconds")
                .containsPattern("\\[\\d+ms *] java.lang.Object ")
                .doesNotContainPattern("\\[[0-4]?\\d{1,3}ms *] jdk\\.jfr\\.");
    }

    /** The property is that of a JVM which has recorded, so the core would listen at once. */
    @Test
    void aPlainProgramOnAnAdapterIsProfiledInARuntimeWithoutFlightRecorder() {
        Outcome outcome = Command.backplane(
                        "run",
                        "-n2",
                        "--mpi=local",
                        "--profile",
                        "-J--limit-modules=java.se,jdk.compiler,jdk.unsupported,jdk.zipfs",
                        "-J-Djdk.jfr.repository=" + folder,
                        "-J" + QUICK,
                        Checkout.ROOT.resolve("examples/migration/OpenMpiPi.java"),
                        1000)
                .run()
                .assertStatus(0);

        assertThat(outcome.lines()).containsExactly("pi is about 3.141593");
        assertThat(rows(outcome)).contains("0 reduce 1 8", "1 reduce 1 8");
    }

    @Test
    void aProcessWithoutRanksIsRefused() {
        try (Running idle = Command.of("sleep", 60).start()) {
            Command.backplane("status", idle.pid()).run().assertOneMessage(1, "has no ranks");
        }
    }

    /** Returns the status, once it shows every wait. */
    private static String awaitStall(Running job, String... more) {
        job.await("rank 0 stalls", () -> job.out().contains("stalling"));
        AtomicReference<String> status = new AtomicReference<>("");
        try {
            job.await("the status shows every wait", () -> {
                status.set(Command.backplane("status", job.pid())
                        .run()
                        .assertSuccess()
                        .out());
                return Stream.concat(STALLED.stream(), Stream.of(more)).allMatch(status.get()::contains);
            });
        } catch (AssertionError never) {
            throw new AssertionError("The last status was:\n" + status, never);
        }
        assertThat(status.get()).containsSubsequence("rank 0 (process", "pending:", "rank 1 (process", "outside MPI");
        return status.get();
    }

    /** Rank, operation, calls and bytes. */
    private static List<String> rows(Outcome outcome) {
        return ROW.matcher(outcome.err())
                .results()
                .map(row -> String.join(" ", row.group(1), row.group(2), row.group(3), row.group(4)))
                .toList();
    }

    private List<String> events() throws IOException {
        List<RecordedEvent> events = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".jfr")).toList()) {
                events.addAll(RecordingFile.readAllEvents(file));
            }
        }
        return events.stream()
                .filter(event -> event.getEventType().getName().matches("org\\.backplane\\.(Mpi|Gpu)Call"))
                .map(event -> Stream.of("operation", "bytes", "rank", "handle", "peer", "tag", "device", "code")
                        .filter(event::hasField)
                        .map(field -> String.valueOf(event.<Object>getValue(field)))
                        .collect(Collectors.joining(" "))
                        .replace(Integer.toString(Integer.MIN_VALUE), "N/A"))
                .toList();
    }
}
