package org.backplane.launcher;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Finds the hosts that have fallen silent, for which a launcher would wait for minutes or for ever. It has a clock of
 * its own, which stands while the command is suspended or held up by whoever reads its output.
 */
final class HostWatch {
    private static final String REMEDY = " Check the hosts and their network, or allow more with --host-timeout.";

    private final int ranks;
    private final Optional<Duration> timeout;
    private final AtomicInteger writers = new AtomicInteger();

    /** By process. */
    private final Map<String, Sign> signs = new HashMap<>();

    private Duration now = Duration.ZERO;
    private Duration lastChange = Duration.ZERO;
    private int started;
    private int ended;

    HostWatch(int ranks, Optional<Duration> timeout) {
        this.ranks = ranks;
        this.timeout = timeout;
    }

    /** A rank has started, on any host. */
    synchronized void started() {
        started++;
        lastChange = now;
    }

    synchronized void ended() {
        ended++;
        lastChange = now;
    }

    synchronized void heard(String process, String host) {
        signs.put(process, new Sign(host, now));
    }

    synchronized void left(String process) {
        signs.remove(process);
    }

    /** Passes on something from the launcher, which cannot be heard meanwhile. */
    void whileDeaf(Runnable writing) {
        writers.incrementAndGet();
        try {
            writing.run();
        } finally {
            writers.decrementAndGet();
        }
    }

    /** Moves the clock on, and returns why the job must end, if it must. */
    synchronized Optional<Problem> pass(Duration time) {
        if (timeout.isEmpty() || writers.get() > 0) {
            return Optional.empty();
        }
        now = now.plus(time);
        Duration limit = now.minus(timeout.get());
        String seconds = timeout.get().toSeconds() + " seconds.";
        if (started < ranks && lastChange.compareTo(limit) < 0) {
            return problem((ranks - started) + " of the " + ranks + " ranks have not started in " + seconds);
        }
        // A host that has no rank gives no sign, but Open MPI waits for it at the end.
        if (ended == started && lastChange.compareTo(limit) < 0) {
            return problem("the ranks have ended, but their launcher has gone on for " + seconds);
        }
        if (signs.values().stream().noneMatch(sign -> sign.isBefore(limit))) {
            return Optional.empty();
        }
        // Hosts that were lost together have sent their last signs up to a beat apart.
        return problem(signs.values().stream()
                .filter(sign -> sign.isBefore(limit.plusSeconds(Relay.BEAT_SECONDS)))
                .map(Sign::host)
                .distinct()
                .sorted()
                .collect(joining(", ", "nothing has been heard from ", " for " + seconds)));
    }

    private static Optional<Problem> problem(String text) {
        return Optional.of(new Problem(Problem.FAILURE, text + REMEDY, false));
    }

    private record Sign(String host, Duration time) {
        boolean isBefore(Duration other) {
            return time.compareTo(other) < 0;
        }
    }
}
