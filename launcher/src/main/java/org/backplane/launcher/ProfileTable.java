package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.backplane.diagnosis.Profile.Row;

/** What {@code --profile} prints. Its columns have fixed widths, so that the tables of several processes line up. */
final class ProfileTable {
    private static final String LINE = "%5s  %-28s %12s %16s %12s%n";

    private final Map<RankName, Map<String, Row>> ranks = new TreeMap<>();

    /** The form in which a rank's rows travel to the command. */
    static byte[] encode(List<Row> rows) {
        return rows.stream()
                .map(row -> row.calls() + " " + row.bytes() + " " + row.nanos() + " " + row.operation())
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8);
    }

    void add(RankName rank, byte[] encoded) {
        for (String line : new String(encoded, UTF_8).lines().toList()) {
            String[] words = line.split(" ", 4);
            add(
                    rank,
                    new Row(
                            "",
                            words[3],
                            Long.parseLong(words[0]),
                            Long.parseLong(words[1]),
                            Long.parseLong(words[2])));
        }
    }

    /** A program that is spawned several times has its ranks of one number summed. */
    synchronized void add(RankName rank, Row row) {
        ranks.computeIfAbsent(rank, key -> new HashMap<>()).merge(row.operation(), row, ProfileTable::sum);
    }

    /** Prints to standard error, in one piece, unless there has been no call. */
    synchronized void print() {
        if (ranks.isEmpty()) {
            return;
        }
        StringBuilder table = new StringBuilder(LINE.formatted("rank", "operation", "calls", "bytes", "seconds"));
        ranks.forEach((rank, rows) -> rows.values().stream()
                .sorted(Comparator.comparingLong(Row::nanos).reversed())
                .forEach(row -> table.append(line(rank, row))));
        byte[] bytes = table.toString().getBytes(UTF_8);
        System.err.write(bytes, 0, bytes.length);
        System.err.flush();
    }

    private static String line(RankName rank, Row row) {
        String seconds = String.format(Locale.ROOT, "%.6f", row.nanos() / 1e9);
        String name = rank.spawned().isEmpty() ? Integer.toString(rank.rank()) : rank.rank() + " of " + rank.spawned();
        return LINE.formatted(name, row.operation(), row.calls(), row.bytes(), seconds);
    }

    private static Row sum(Row one, Row other) {
        return new Row(
                one.account(),
                one.operation(),
                one.calls() + other.calls(),
                one.bytes() + other.bytes(),
                one.nanos() + other.nanos());
    }
}
