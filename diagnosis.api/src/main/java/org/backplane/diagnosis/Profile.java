package org.backplane.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The sums of this JVM's calls. Each account has three counters for each operation, however many calls there are. */
public final class Profile {
    private static final Map<String, Account> ACCOUNTS = new ConcurrentHashMap<>();

    private Profile() {}

    /** The calls that have returned or thrown so far, in no order. */
    public static List<Row> rows() {
        return ACCOUNTS.values().stream()
                .flatMap(account -> account.operations.entrySet().stream()
                        .map(entry -> entry.getValue().row(account.name, entry.getKey())))
                .toList();
    }

    static Account account(String name) {
        return ACCOUNTS.computeIfAbsent(name, key -> new Account(key, new ConcurrentHashMap<>()));
    }

    /**
     * All calls of one operation.
     *
     * @param account the value of {@link Observer#PROFILE} in the framework that has made them
     */
    public record Row(String account, String operation, long calls, long bytes, long nanos) {}

    /** One framework's part. */
    record Account(String name, Map<String, Sums> operations) {
        void add(String operation, long bytes, long nanos) {
            Sums sums = operations.computeIfAbsent(operation, key -> new Sums());
            sums.calls.increment();
            sums.bytes.add(bytes);
            sums.nanos.add(nanos);
        }
    }

    private static final class Sums {
        final LongAdder calls = new LongAdder();
        final LongAdder bytes = new LongAdder();
        final LongAdder nanos = new LongAdder();

        Row row(String account, String operation) {
            return new Row(account, operation, calls.sum(), bytes.sum(), nanos.sum());
        }
    }
}
