package org.backplane.launcher;

import java.io.IOException;
import java.lang.StackWalker.Option;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.backplane.Backplane;
import org.backplane.gpu.Gpu;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.ServiceReference;

/** Finds the framework of the rank that calls {@link Backplane}, and the service in it. */
public final class RankRegistry implements Backplane.Registry {
    /** Stands for the rank that has the whole process. */
    private static final int PROCESS = -1;

    private static final Map<Integer, Container> FRAMEWORKS = new ConcurrentHashMap<>();
    private static volatile boolean embedded;

    /** Makes a framework that of the current thread's rank. */
    static void enter(Container container) {
        embedded |= RankStreams.rank().isPresent();
        FRAMEWORKS.put(RankStreams.rank().orElse(PROCESS), container);
    }

    /** The framework of the current thread's embedded rank. */
    static Optional<Container> embedded() {
        return RankStreams.rank().map(FRAMEWORKS::get);
    }

    /** Forgets the framework of an embedded rank. A process keeps its own, so that it never starts a second. */
    static void leave() {
        RankStreams.rank().ifPresent(FRAMEWORKS::remove);
    }

    @Override
    public <S> S service(Class<S> type) {
        try {
            Container container = embedded ? ofCaller() : ofProcess();
            if (!container.isRunning()) {
                throw Problem.cannotRun("the program has ended, and its services with it.");
            }
            return find(container, type);
        } catch (Problem | IOException e) {
            throw new IllegalStateException(Problem.of(e).text());
        }
    }

    private static synchronized Container ofProcess() {
        return FRAMEWORKS.computeIfAbsent(PROCESS, key -> UsersJvm.startFramework());
    }

    /** The classes on the stack tell the rank even on a thread that all ranks share, such as the common pool's. */
    private static Container ofCaller() {
        return StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES))
                .walk(frames -> frames.flatMap(
                                frame -> frame.getDeclaringClass().getClassLoader() instanceof ProgramLoader loader
                                        ? Stream.of(loader.container())
                                        : Stream.empty())
                        .findFirst())
                .or(RankRegistry::embedded)
                .orElseThrow(
                        () -> Problem.cannotRun("this thread belongs to no running rank. Pass the service to it."));
    }

    private static <S> S find(Container container, Class<S> type) throws IOException {
        if (type == Workers.class) {
            container.start(List.of(Enlistment.BUNDLE));
        }
        List<ServiceReference<S>> found = container.references(type);
        if (type.getPackageName().equals(Gpu.class.getPackageName())) {
            Gpus gpus = new Gpus(container);
            // A second thread must not take a half-started provider for the best, or for none.
            synchronized (container) {
                if (container.references(Gpu.class).isEmpty()) {
                    gpus.start();
                }
            }
            if (container.references(Gpu.class).isEmpty()) {
                throw Problem.cannotRun(gpus.whyNone());
            }
            found = container.references(type);
        }
        return found.stream()
                .findFirst()
                .flatMap(container::service)
                .orElseThrow(() -> Problem.cannotRun("there is no service " + type.getName() + "."));
    }
}
