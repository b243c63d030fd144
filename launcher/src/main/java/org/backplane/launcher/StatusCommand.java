package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.mpi.spi.LaunchedRank;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code backplane status}, which asks the {@link StatusDesk} of each JVM below a process. */
@Command(name = "status", description = "Shows what each rank of a running job on this host is waiting for.")
final class StatusCommand implements Callable<Integer> {
    private static final int PATIENCE_SECONDS = 10;

    /** A line of Linux's list of Unix sockets: the inode, and the path. */
    private static final Pattern DESK =
            Pattern.compile("(?m) (\\d+) (/(?:.*/)?backplane\\d+/(?:rank\\d+/)?" + StatusDesk.SOCKET + ")$");

    @Parameters(paramLabel = "PID", description = "The process of backplane run, of mpirun, of a rank, or a parent.")
    long pid;

    @Override
    public Integer call() {
        ProcessHandle top = ProcessHandle.of(pid)
                .orElseThrow(() -> Problem.wrongCall("there is no process " + pid + ". Give that of backplane run."));
        List<CompletableFuture<String>> answers = Stream.concat(Stream.of(top), top.descendants())
                .filter(process -> !process.equals(ProcessHandle.current()) && isBackplane(process))
                .sorted(Comparator.comparingInt(process -> rank(process).orElse(0)))
                .flatMap(process -> ask(process).stream())
                .toList();
        if (answers.isEmpty()) {
            throw Problem.cannotRun("process " + pid
                    + " has no ranks of yours on this host. Give that of backplane run, or of mpirun.");
        }
        answers.forEach(answer -> System.out.print(answer.join()));
        return 0;
    }

    private static Optional<CompletableFuture<String>> ask(ProcessHandle process) {
        Optional<Integer> rank = rank(process);
        String heading =
                RankStatus.heading(rank.map(number -> "rank " + number).orElse("the ranks"), process.pid()) + ": ";
        Optional<Path> desk = desk(process);
        if (desk.isEmpty()) {
            return rank.map(known -> CompletableFuture.completedFuture(heading + RankStatus.ABSENT + "\n"));
        }
        String silent = heading + "no answer; the process may be stopped\n";
        return Optional.of(
                CompletableFuture.supplyAsync(() -> read(desk.get()).orElse(silent), task -> new Thread(task).start())
                        .completeOnTimeout(silent, PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    private static Optional<String> read(Path desk) {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(desk))) {
            return Optional.of(new String(Channels.newInputStream(channel).readAllBytes(), UTF_8))
                    .filter(answer -> !answer.isEmpty());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    private static boolean isBackplane(ProcessHandle process) {
        return Place.read(process, "cmdline").contains("\0" + Main.class.getName() + "\0");
    }

    private static Optional<Integer> rank(ProcessHandle process) {
        return LaunchedRank.of(Place.environment(process)).map(LaunchedRank::rank);
    }

    /** Linux knows the socket's path, whatever the job's temporary folder is. */
    private static Optional<Path> desk(ProcessHandle process) {
        Path proc = Path.of("/proc", Long.toString(process.pid()));
        try (Stream<Path> descriptors = Files.list(proc.resolve("fd"))) {
            List<String> open = descriptors.map(StatusCommand::target).toList();
            return DESK.matcher(new String(Files.readAllBytes(proc.resolve("net/unix")), UTF_8))
                    .results()
                    .filter(socket -> open.contains("socket:[" + socket.group(1) + "]"))
                    .map(socket -> Path.of(socket.group(2)))
                    .findFirst();
        } catch (IOException goneOrForeign) {
            return Optional.empty();
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
