package org.backplane.mpi.libmpi;

import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Serves PMI-1, the line protocol by which a library of the MPICH family finds its peers, to the library in this
 * process. The barrier is an all-gather of the new keys, on the provider that already runs the job.
 *
 * <p>The library may ask until it is finalised, so like {@link Keeper} this class is defined apart from every bundle,
 * and may use no other class of ours.
 */
public final class PmiBridge extends Thread implements BiConsumer<String, Object> {
    // What can be told to the bridge.
    /**
     * How the ranks meet: a {@code Function<String, List<String>>} that all-gathers while the library starts, a
     * {@link MethodHandle} for a barrier while it is finalised, or anything else for not at all.
     */
    static final String MEETING = "meeting";

    /** The library has been finalised. */
    static final String FINALISED = "finalised";

    /** The key of the store's own name. */
    static final String NAME = "backplane";

    static final int LONGEST_LINE = 8192;

    static final int LONGEST_VALUE = 1024;

    /** {@code read} and {@code write}, each taking a descriptor, an address and a length. */
    private final MethodHandle read;

    private final MethodHandle write;
    private final int ownEnd;
    private final int librarysEnd;
    private final int ranks;
    private final ByteBuffer buffer;
    private final long address;
    private final Map<String, String> store = new HashMap<>();
    private final StringBuilder fresh = new StringBuilder();
    private volatile Object meeting = "";

    @SuppressWarnings("unchecked")
    private PmiBridge(ThreadGroup group, Map<String, Object> given) {
        super(group, null, "backplane-pmi", 0, false);
        read = (MethodHandle) Objects.requireNonNull(given.get("read"));
        write = (MethodHandle) Objects.requireNonNull(given.get("write"));
        int[] ends = (int[]) Objects.requireNonNull(given.get("ends"));
        ownEnd = ends[0];
        librarysEnd = ends[1];
        ranks = (Integer) Objects.requireNonNull(given.get("ranks"));
        buffer = (ByteBuffer) Objects.requireNonNull(given.get("buffer"));
        address = (Long) Objects.requireNonNull(given.get("address"));
        store.putAll((Map<String, String>) Objects.requireNonNull(given.get("store")));
    }

    /** Starts a bridge, cut off from its creator as {@link Keeper#start} explains. */
    @SuppressWarnings("removal")
    public static Thread start(ThreadGroup group, Map<String, Object> given) {
        return AccessController.doPrivileged((PrivilegedAction<Thread>) () -> {
            PmiBridge bridge = new PmiBridge(group, given);
            bridge.setContextClassLoader(null);
            bridge.setDaemon(true);
            bridge.start();
            return bridge;
        });
    }

    @Override
    public void accept(String what, Object value) {
        if (what.equals(MEETING)) {
            meeting = value;
            return;
        }
        send(librarysEnd, 2 * LONGEST_LINE, "cmd=" + FINALISED);
        try {
            join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        String unread = "";
        for (long count; (count = call(read, ownEnd, 0, LONGEST_LINE)) != 0; ) {
            // A signal may interrupt the read.
            unread += StandardCharsets.ISO_8859_1.decode(buffer.slice(0, (int) Math.max(count, 0)));
            for (int end; (end = unread.indexOf('\n')) >= 0; unread = unread.substring(end + 1)) {
                Map<String, String> request = parse(unread.substring(0, end));
                if (FINALISED.equals(request.get("cmd"))) {
                    // MPICH 5 takes its leave at the process's exit, when no Java thread can answer.
                    send(ownEnd, LONGEST_LINE, "cmd=finalize_ack rc=0");
                    return;
                }
                answer(request).ifPresent(reply -> send(ownEnd, LONGEST_LINE, "cmd=" + reply));
            }
        }
    }

    private Optional<String> answer(Map<String, String> request) {
        String key = request.getOrDefault("key", "");
        return Optional.ofNullable(
                switch (request.getOrDefault("cmd", request.containsKey("endcmd") ? "spawn" : "")) {
                    case "init" -> "response_to_init pmi_version=1 pmi_subversion=1 rc=0";
                    case "get_maxes" -> "maxes rc=0 kvsname_max=256 keylen_max=64 vallen_max=" + LONGEST_VALUE;
                    case "get_appnum" -> "appnum rc=0 appnum=0";
                    case "get_my_kvsname" -> "my_kvsname rc=0 kvsname=" + store.get(NAME);
                    case "get_universe_size" -> "universe_size rc=0 size=" + ranks;
                    case "put" -> put(key, request.getOrDefault("value", ""));
                    case "get" ->
                        store.containsKey(key)
                                ? "get_result rc=0 value=" + store.get(key)
                                : "get_result rc=-1 msg=unknown_key";
                    case "barrier_in" -> barrier();
                    case "finalize" -> "finalize_ack rc=0";
                    case "abort" -> halt(request.getOrDefault("exitcode", "1"));
                    // A line within a request of several.
                    case "" -> null;
                    default ->
                        request.getOrDefault("cmd", "spawn").replace("_name", "") + "_result rc=-1 msg=unsupported";
                });
    }

    private String put(String key, String value) {
        store.put(key, value);
        fresh.append("key=").append(key).append(" value=").append(value).append('\n');
        return "put_result rc=0";
    }

    /** Without a true barrier at the end, a rank would close its connections while another still flushes them. */
    @SuppressWarnings("unchecked")
    private String barrier() {
        try {
            if (meeting instanceof Function<?, ?> function) {
                ((Function<String, List<String>>) function)
                        .apply(fresh.toString()).stream()
                                .flatMap(String::lines)
                                .map(PmiBridge::parse)
                                .forEach(pair ->
                                        store.put(pair.getOrDefault("key", ""), pair.getOrDefault("value", "")));
            } else if (meeting instanceof MethodHandle barrier) {
                barrier.invoke();
            }
        } catch (Throwable e) {
            System.err.println("backplane: a new MPI library cannot reach its peers: " + e.getMessage());
            halt("1");
        }
        fresh.setLength(0);
        return "barrier_out rc=0";
    }

    /** The launcher ends the other ranks when this one has gone. */
    private static String halt(String status) {
        int code = status.matches("\\d{1,9}") ? Integer.parseInt(status) & 0xFF : 1;
        Runtime.getRuntime().halt(code == 0 ? 1 : code);
        return "";
    }

    private static Map<String, String> parse(String line) {
        Map<String, String> fields = new HashMap<>();
        for (String field : line.split(" ", -1)) {
            String[] parts = field.split("=", 2);
            fields.put(parts[0], parts[parts.length - 1]);
        }
        return fields;
    }

    private void send(int descriptor, int at, String line) {
        byte[] bytes = (line + "\n").getBytes(StandardCharsets.ISO_8859_1);
        buffer.put(at, bytes);
        call(write, descriptor, at, bytes.length);
    }

    private long call(MethodHandle function, int descriptor, int at, long bytes) {
        try {
            return (long) function.invokeExact(descriptor, address + at, bytes);
        } catch (Throwable e) {
            throw new IllegalStateException("The PMI bridge cannot use its socket", e);
        }
    }
}
