package org.backplane.launcher;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.diagnosis.Activity;
import org.backplane.diagnosis.Inventory;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/** Says what the ranks of this JVM are doing, from their threads' stacks and what the cores have noted. */
final class RankStatus {
    /** What is said of a rank that has no framework. */
    static final String ABSENT = "has finished, or has yet to start";

    private static final int MOST_REQUESTS = 10;

    /** By the number of an embedded rank; a process has only one. */
    private static final Map<Integer, Running> RUNNING = new ConcurrentHashMap<>();

    private final StringBuilder text = new StringBuilder();

    /** By their ids, the threads that have not been described. */
    private final SortedMap<Long, ThreadStatus> threads = new TreeMap<>();

    private RankStatus() {
        Thread.getAllStackTraces()
                .forEach((thread, stack) -> threads.put(thread.getId(), new ThreadStatus(thread, List.of(stack))));
    }

    /** Notes that this thread runs a rank's program, until it calls {@link #leave()}. */
    static void enter(Container container) {
        RUNNING.put(RankStreams.rank().orElse(0), new Running(Thread.currentThread(), container.context()));
    }

    static void leave() {
        RUNNING.remove(RankStreams.rank().orElse(0));
    }

    static String heading(Object name, long process) {
        return name + " (process " + process + ")";
    }

    static String ofProcess(RankName name) {
        RankStatus status = new RankStatus();
        status.addRank(name.toString(), 0);
        status.addOtherThreads("");
        return status.text.toString();
    }

    /** Spawned ranks have the numbers that follow those of the first {@code ranks}. */
    static String ofThreads(int ranks) {
        RankStatus status = new RankStatus();
        for (int rank = 0; rank < ranks; rank++) {
            status.addRank("rank " + rank, rank);
        }
        RUNNING.keySet().stream()
                .filter(number -> number >= ranks)
                .sorted()
                .forEach(number -> status.addRank("spawned rank " + number, number));
        status.addOtherThreads("threads of any rank\n");
        return status.text.toString();
    }

    private void addRank(String name, int number) {
        text.append(heading(name, ProcessHandle.current().pid()));
        Running rank = RUNNING.get(number);
        if (rank == null) {
            text.append(": ").append(ABSENT).append('\n');
            return;
        }
        text.append('\n');
        Map<Long, String> calls = new HashMap<>(Map.of(rank.main.getId(), ""));
        List<String> requests = new ArrayList<>();
        for (Activity activity : rank.activities()) {
            calls.putAll(activity.calls());
            requests.addAll(activity.requests());
        }
        calls.keySet().stream()
                .sorted(Comparator.comparing((Long id) -> id != rank.main.getId())
                        .thenComparing(Comparator.naturalOrder()))
                .forEach(id -> addThread(id, calls.getOrDefault(id, "")));
        addRequests(requests);
    }

    /** The JVM lists no virtual thread. */
    private void addThread(long id, String call) {
        ThreadStatus thread = threads.remove(id);
        text.append(thread != null ? thread.describe(call) : "  thread #" + id + ": in a call " + call + "\n");
    }

    private void addRequests(List<String> requests) {
        Map<String, Long> alike =
                requests.stream().collect(Collectors.groupingBy(words -> words, TreeMap::new, Collectors.counting()));
        alike.entrySet().stream()
                .limit(MOST_REQUESTS)
                .forEach(kind -> text.append("  pending: ")
                        .append(kind.getKey())
                        .append(kind.getValue() == 1 ? "\n" : " (" + kind.getValue() + " times)\n"));
        if (alike.size() > MOST_REQUESTS) {
            long more = alike.values().stream()
                    .skip(MOST_REQUESTS)
                    .mapToLong(Long::longValue)
                    .sum();
            text.append("  pending: ").append(more).append(" more\n");
        }
    }

    /** Those in calls of which the cores keep no note, such as a wait for a device. */
    private void addOtherThreads(String heading) {
        String others = threads.values().stream()
                .filter(ThreadStatus::isInUsersCall)
                .map(thread -> thread.describe(""))
                .collect(Collectors.joining());
        text.append(others.isEmpty() ? "" : heading + others);
    }

    private record Running(Thread main, BundleContext context) {
        List<Activity> activities() {
            try {
                return context.getServiceReferences(Inventory.class, null).stream()
                        .flatMap(reference -> Stream.ofNullable(context.getService(reference)))
                        .map(Inventory::activity)
                        .toList();
            } catch (IllegalStateException | InvalidSyntaxException frameworkHasStopped) {
                return List.of();
            }
        }
    }
}
