package org.backplane.conformance;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.backplane.conformance.Report.Kind;

/**
 * Cases that all the processes of a job run in step. The first case that fails or hangs in a process is reported by
 * that process and ends its run, since the others may be waiting for it and nothing after that can be trusted.
 */
public final class Suite {
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Map<String, Callable<?>> cases = new LinkedHashMap<>();

    /** Collects the {@link Case} methods of each topic, in the order of their names. */
    public Suite(Object... topics) {
        for (Object topic : topics) {
            String title = topic.getClass().getSimpleName().replaceFirst("Cases$", "");
            String prefix = title.substring(0, 1).toLowerCase(Locale.ROOT) + title.substring(1) + ".";
            Arrays.stream(topic.getClass().getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Case.class))
                    .sorted(Comparator.comparing(Method::getName))
                    .forEach(method -> cases.put(prefix + method.getName(), () -> invoke(method, topic)));
        }
    }

    /**
     * The names that start with one of the prefixes, or all if there is none, less those that start with a prefix that
     * follows a minus sign. A prefix that is a case's whole name stands for that case alone.
     *
     * @throws IllegalArgumentException if a prefix matches no case
     */
    public List<String> select(List<String> prefixes) {
        Set<String> wanted = new HashSet<>();
        Set<String> unwanted = new HashSet<>();
        for (String prefix : prefixes) {
            if (prefix.startsWith("-")) {
                unwanted.addAll(matching(prefix.substring(1)));
            } else {
                wanted.addAll(matching(prefix));
            }
        }
        return cases.keySet().stream()
                .filter(name -> (wanted.isEmpty() || wanted.contains(name)) && !unwanted.contains(name))
                .toList();
    }

    /**
     * Runs this process's part of some cases.
     *
     * @param rank this process's number; number 0 reports what holds for all
     * @param meet waits until every process has called it
     * @param limit the time after which a case counts as hung
     * @throws AssertionError if a case fails or hangs here; the caller must then end the job
     */
    public void run(List<String> names, int rank, Runnable meet, Duration limit) {
        Consumer<Report> forAll = rank == 0 ? System.out::println : report -> {};
        names.forEach(name -> forAll.accept(new Report(Kind.PLANNED, name, "")));
        for (String name : names) {
            try {
                // Processes that only wait for a hung one must outlast it, so that the report is the hung one's.
                Background.run(meet).await(limit.multipliedBy(2));
                Report outcome = Background.call(() -> attempt(name)).await(limit);
                Background.run(meet).await(limit.multipliedBy(2));
                forAll.accept(outcome);
            } catch (RuntimeException | Error failure) {
                reportFailure(name, rank, failure);
                throw new AssertionError("case " + name + " failed on rank " + rank, failure);
            }
        }
    }

    private List<String> matching(String prefix) {
        List<String> names = cases.containsKey(prefix)
                ? List.of(prefix)
                : cases.keySet().stream()
                        .filter(name -> name.startsWith(prefix))
                        .toList();
        if (names.isEmpty()) {
            throw new IllegalArgumentException(
                    "no case's name starts with '" + prefix + "'; the cases are " + cases.keySet());
        }
        return names;
    }

    private Report attempt(String name) throws Exception {
        long start = System.nanoTime();
        try {
            Objects.requireNonNull(cases.get(name)).call();
            return new Report(Kind.PASSED, name, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms");
        } catch (Expectations.Skipped skipped) {
            return new Report(Kind.SKIPPED, name, String.valueOf(skipped.getMessage()));
        }
    }

    private static Object invoke(Method method, Object topic) throws IllegalAccessException {
        try {
            method.setAccessible(true);
            return method.invoke(topic);
        } catch (InvocationTargetException wrapper) {
            throw Background.unwrap(wrapper);
        }
    }

    private static void reportFailure(String name, int rank, Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        trace.toString()
                .lines()
                .forEach(line -> System.out.println(new Report(Kind.FAILED, name, "rank " + rank + ": " + line)));
        if (failure instanceof Background.Hung) {
            // The others that hang reach their limit at about this time, and the job ends with the first to throw.
            LockSupport.parkNanos(GRACE.toNanos());
        }
    }
}
