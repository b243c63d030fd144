package org.backplane.mpi.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says who waits for whom, and where. Ranks that wait alike share an entry. */
final class DeadlockReport {
    private static final int FRAMES = 3;
    private static final String CORE = "org.backplane.mpi.core.";

    /** The classes that lie between a user's call and the wait, or that call the user's code. */
    private static final Pattern PLUMBING =
            Pattern.compile("(java|jdk|org\\.junit|org\\.backplane\\.(launcher|mpi\\.core))\\..*"
                    + "|org\\.backplane\\.mpi\\.\\w+|.*\\$\\$Lambda.*");

    private DeadlockReport() {}

    static String of(List<Rank> ranks, Map<Integer, Thread> threads, Set<Integer> finished) {
        Map<String, List<Integer>> alike = new LinkedHashMap<>();
        for (Rank rank : ranks) {
            for (String entry : entries(
                    rank, Objects.requireNonNull(threads.get(rank.process())), finished.contains(rank.process()))) {
                alike.computeIfAbsent(entry, unused -> new ArrayList<>()).add(rank.process());
            }
        }
        StringJoiner report = new StringJoiner("\n").add("deadlock: no rank can go on");
        alike.forEach((entry, numbers) ->
                report.add("  " + RankList.of(numbers.stream().mapToInt(Integer::intValue)) + ": " + entry));
        ranks.stream()
                .map(Rank::world)
                .distinct()
                .filter(world -> world.first() > 0)
                .forEach(world -> report.add("  (" + world.legend() + ")"));
        return report.toString();
    }

    private static List<String> entries(Rank rank, Thread main, boolean finished) {
        List<String> entries = new ArrayList<>();
        Map<Thread, Condition> sleepers = rank.room().sleepers();
        sleepers.forEach((thread, condition) -> entries.add((thread.equals(main) ? "" : "another thread ") + "waiting "
                + condition.describe()
                + where(Arrays.stream(thread.getStackTrace())
                        .dropWhile(frame -> !frame.getClassName().startsWith(CORE)))));
        if (!sleepers.containsKey(main)) {
            entries.add(finished ? "finished" : "waiting outside MPI" + where(Arrays.stream(main.getStackTrace())));
        }
        return entries;
    }

    private static String where(Stream<StackTraceElement> stack) {
        Predicate<StackTraceElement> plumbing =
                frame -> PLUMBING.matcher(frame.getClassName()).matches();
        return stack.dropWhile(plumbing)
                .takeWhile(plumbing.negate())
                .limit(FRAMES)
                .map(frame -> "\n      at "
                        + new StackTraceElement(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()))
                .collect(Collectors.joining());
    }
}
