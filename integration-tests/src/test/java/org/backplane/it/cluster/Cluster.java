package org.backplane.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Outcome;
import org.backplane.it.Prerequisite;
import org.backplane.it.Running;

/** The hosts node1 to node4, as {@code src/test/cluster/hosts} makes them. Closing it ends all that runs on them. */
final class Cluster implements AutoCloseable {
    static final List<Integer> NODES = List.of(1, 2, 3, 4);

    private static final Path SCRIPT = Checkout.ROOT.resolve("integration-tests/src/test/cluster/hosts");
    private static final Pattern SERVER =
            Pattern.compile("(sshd: /usr|sleep infinity|slurmd|slurmctld|.*slurmscriptd|.*/hosts --host ).*");

    private final Running hosts;
    private final Path folder;
    private final List<String> inits;

    private Cluster(Path folder, String servers) {
        Prerequisite.requireLeaveForDaemons();
        this.folder = folder;
        hosts = Command.of(SCRIPT, Prerequisite.cached("servers", "unpacks from Debian's packages"), servers)
                .deadline(Duration.ofMinutes(2))
                .start();
        try {
            hosts.await("the hosts", () -> hosts.out().endsWith("\n"));
        } catch (AssertionError e) {
            hosts.close();
            throw e;
        }
        inits = List.of(hosts.out().strip().split(" "));
    }

    /** Hosts that reach each other with ssh, and share the working folder. */
    static Cluster withSsh(Path folder) {
        return new Cluster(folder, "ssh");
    }

    /** Hosts that have Slurm, and no sshd. */
    static Cluster withSlurm(Path folder) {
        return new Cluster(folder, "slurm");
    }

    /** Moves a command to a host, where the vendors may use the network. */
    Command on(int node, Command command) {
        return command.offLoopback()
                .under("nsenter", "--all", "--target", inits.get(node), "env", "-C", folder, "TMPDIR=/run/host/tmp");
    }

    /** Runs a command on node1, which must leave nothing on any host. */
    Outcome run(Command command) {
        Outcome outcome = on(1, command).run();
        awaitClean(NODES);
        return outcome;
    }

    /** Waits until the hosts have only their servers, and no temporary file. */
    void awaitClean(List<Integer> nodes) {
        try (Running patience = Command.of("sleep", "20").start()) {
            patience.await("clean hosts", () -> leftovers(nodes).isEmpty());
        } catch (AssertionError e) {
            assertThat(leftovers(nodes)).as("what is left on the hosts").isEmpty();
        }
    }

    /** Plugs a host's cable in, or pulls it, so that its packets are lost without a word. */
    void plug(int node, boolean in) {
        (in ? Command.of("master", "switch") : Command.of("nomaster"))
                .under("nsenter", "--net", "--target", hosts.pid(), "ip", "link", "set", "port" + node)
                .run()
                .assertSuccess();
    }

    @Override
    public void close() {
        hosts.close();
    }

    private List<String> leftovers(List<Integer> nodes) {
        return nodes.stream()
                .flatMap(node -> {
                    Path root = Path.of("/proc", inits.get(node), "root");
                    Stream<String> files = Stream.of("run/host/tmp", "dev/shm")
                            .flatMap(name -> list(root.resolve(name)))
                            .map(File::getName);
                    Stream<String> processes = list(root.resolve("proc"))
                            .filter(entry -> entry.getName().matches("\\d+"))
                            .map(Cluster::commandLine)
                            .filter(line ->
                                    !line.isEmpty() && !SERVER.matcher(line).matches());
                    return Stream.concat(files, processes).map(thing -> "node" + node + ": " + thing);
                })
                .toList();
    }

    private static Stream<File> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(Path::toFile).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String commandLine(File process) {
        try {
            return Files.readString(process.toPath().resolve("cmdline")).replace('\0', ' ');
        } catch (IOException gone) {
            return "";
        }
    }
}
