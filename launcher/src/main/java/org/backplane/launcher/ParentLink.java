package org.backplane.launcher;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.backplane.launcher.Message.Kind;
import org.backplane.mpi.spi.MpiProvider;

/** A rank's connection to the {@link Switchboard}. The rank exits when the other end is shut or dies. */
final class ParentLink extends Link {
    /** A launcher kills all ranks once one has gone, so none goes before the others' hooks have had a moment. */
    private static final Duration HOOKS = Duration.ofMillis(300);

    private static final Duration ANSWER = Duration.ofSeconds(2);

    private static final Duration GLANCE = Duration.ofMillis(5);

    /** With its process number, the name of a rank's folder. */
    private static final String STORAGE = "rank";

    private final Path folder;
    private final SocketChannel channel;
    private final Selector selector;
    private volatile boolean leaving;
    private volatile boolean stopped;
    private volatile boolean orphaned;

    private ParentLink(Path folder, SocketChannel channel) throws IOException {
        this.folder = folder;
        this.channel = channel;
        this.selector = Selector.open();
    }

    /** Empty on another host than the command's. If the command has been killed already, the rank exits. */
    static Optional<Supervisor> connect(Path address, RankName name) {
        try {
            SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(address));
            // A blocking channel would close for good when an interrupted thread prints.
            channel.configureBlocking(false);
            ParentLink link = new ParentLink(Objects.requireNonNull(address.getParent()), channel);
            link.send(Message.hello(name));
            Thread watcher = new Thread(link::watch, "backplane-parent");
            watcher.setDaemon(true);
            watcher.start();
            return Optional.of(link);
        } catch (IOException elsewhere) {
            if (CommandProcess.hasDied()) {
                new Scratch(Objects.requireNonNull(address.getParent())).close();
                System.exit(Problem.FAILURE);
            }
            return Optional.empty();
        }
    }

    @Override
    public Scratch storage() throws IOException {
        // The job's folder is private, so the name need not be random, which would take time.
        return new Scratch(Files.createDirectories(
                folder.resolve(STORAGE + ProcessHandle.current().pid())));
    }

    @Override
    public void finished() {
        send(new Message(Kind.FINISHED, 0));
        leave();
    }

    @Override
    public void exiting() {
        if (!stopped) {
            send(new Message(Kind.EXITING, 0));
            leave();
        }
    }

    /** Waits to be stopped, so that the command knows the cause before the launcher complains. */
    @Override
    public void failed(Problem problem) {
        send(Message.failed(problem.status(), problem.text()));
        Patience.until(() -> stopped, ANSWER);
    }

    /** A JVM that exits waits 0.3 s for a thread that is blocked in native code, so the watcher polls from now on. */
    private void leave() {
        leaving = true;
        selector.wakeup();
    }

    private void watch() {
        try (selector) {
            channel.register(selector, SelectionKey.OP_READ);
            while (channel.read(ByteBuffer.allocate(1)) == 0) {
                if (leaving) {
                    Patience.pause(GLANCE);
                } else {
                    selector.select();
                }
            }
        } catch (IOException commandHasDied) {
            // That ends the job as well.
        }
        System.setProperty(MpiProvider.FINALIZE, "false");
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(this::linger));
        } catch (IllegalStateException exitingAlready) {
            return;
        } finally {
            stopped = true;
        }
        System.exit(Problem.FAILURE);
    }

    /** A command that was killed has left its folder behind, so its ranks, whose next message fails, remove it. */
    private void linger() {
        Patience.until(this::haveAllBegunTheirHooks, ANSWER);
        Patience.pause(HOOKS);
        send(new Message(Kind.ERR, 0));
        if (orphaned) {
            new Scratch(folder).close();
        }
    }

    /** A rank's own hook removes its storage. On a busy host one may get there much later than another. */
    private boolean haveAllBegunTheirHooks() {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.matches(STORAGE + "\\d+"))
                .noneMatch(name -> ProcessHandle.of(Long.parseLong(name.substring(STORAGE.length())))
                        .isPresent());
    }

    @Override
    synchronized void send(Message message) {
        ByteBuffer bytes = message.encode();
        try {
            while (bytes.hasRemaining()) {
                if (channel.write(bytes) == 0) {
                    LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
                }
            }
        } catch (IOException commandHasDied) {
            orphaned = true;
        }
    }
}
