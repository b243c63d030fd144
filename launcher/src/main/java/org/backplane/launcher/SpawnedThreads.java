package org.backplane.launcher;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ThreadJob;

/** Runs the ranks that embedded ranks spawn, each in a framework of its own, and knows their names. */
final class SpawnedThreads implements ThreadJob.SpawnedBody {
    private final Map<Integer, RankName> running = new ConcurrentHashMap<>();
    private final EmbeddedContainers containers;
    private final Path folder;

    SpawnedThreads(EmbeddedContainers containers, Path folder) {
        this.containers = containers;
        this.folder = folder;
    }

    /** The name of any rank, by its number in the job. */
    RankName name(int number) {
        return running.getOrDefault(number, new RankName("", number));
    }

    @Override
    public void run(int number, int rank, Dynamics.Children children, MpiProvider provider) {
        RankPlan plan = RankPlan.parse(children.command());
        running.put(number, new RankName(Spawner.title(plan), rank));
        RankStreams.enter(number);
        Scratch storage = new Scratch(folder.resolve("rank" + number));
        try {
            Rank.run(plan, containers.start(number, provider, storage.folder()));
        } catch (Throwable thrown) {
            throw Problem.of(thrown).in(Spawner.title(plan));
        }
        storage.close();
        running.remove(number);
    }
}
