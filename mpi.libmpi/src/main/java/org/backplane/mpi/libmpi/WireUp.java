package org.backplane.mpi.libmpi;

import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.ffi.Ffi;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Scratch;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.RunningJob;

/** Sets a process up so that a library which speaks PMI joins a job that another has started. */
public final class WireUp {
    private static final int AF_UNIX = 1;

    /** {@code SOCK_STREAM | SOCK_CLOEXEC} */
    private static final int STREAM = 1 | 0x80000;

    private WireUp() {}

    /** Starts a {@link PmiBridge}, and points the environment to it. Collective. */
    static BiConsumer<String, Object> prepare(HostAccess access, RunningJob job, Map<String, String> onOneHost) {
        Ffi ffi = access.ffi();
        String host = hostName(access);
        List<String> hosts = job.allGather(host);
        String name = job.allGather("kvs_" + UUID.randomUUID().toString().replace("-", ""))
                .get(0);
        int[] ends = socketPair(access);
        // A line that is read, and two that different threads write.
        ByteBuffer buffer = ByteBuffer.allocateDirect(3 * PmiBridge.LONGEST_LINE);
        MethodType transfer = MethodType.methodType(long.class, int.class, long.class, long.class);
        Map<String, String> store = new HashMap<>(Map.of(PmiBridge.NAME, name));
        mapping(hosts).ifPresent(mapping -> store.put("PMI_process_mapping", mapping));
        BiConsumer<String, Object> bridge = Residence.bridge(Map.of(
                "read", ffi.libc().link("read", transfer),
                "write", ffi.libc().link("write", transfer),
                "ends", ends,
                "ranks", job.size(),
                "buffer", buffer,
                "address", ffi.address(buffer),
                "store", store));
        bridge.accept(PmiBridge.MEETING, (Function<String, List<String>>) job::allGather);

        Map.of(
                        "PMI_FD", ends[1],
                        "PMI_RANK", job.rank(),
                        "PMI_SIZE", job.size(),
                        "MPI_LOCALNRANKS", Collections.frequency(hosts, host),
                        "MPI_LOCALRANKID", Collections.frequency(hosts.subList(0, job.rank()), host),
                        // MPICH 5 would otherwise go by the variables of PMIx.
                        "MPIR_CVAR_PMI_VERSION", 1)
                .forEach((variable, value) -> ffi.setEnvironment(variable, value.toString(), true));
        if (Set.copyOf(hosts).size() == 1) {
            onOneHost.forEach((variable, value) -> ffi.setEnvironment(variable, value, false));
        }
        return bridge;
    }

    /**
     * The hosts of the ranks, as runs of {@code (first host, hosts, ranks on each)}, which the library repeats until
     * every rank has a host. Empty if that is too long for PMI; the library then gathers the hosts' names itself.
     */
    static Optional<String> mapping(List<String> hosts) {
        int period = 1;
        while (!hosts.subList(period, hosts.size()).equals(hosts.subList(0, hosts.size() - period))) {
            period++;
        }
        return Stream.of(hosts, hosts.subList(0, period))
                .map(WireUp::runs)
                .filter(text -> text.length() < PmiBridge.LONGEST_VALUE)
                .findFirst();
    }

    private static String runs(List<String> hosts) {
        Map<String, Integer> numbers = new HashMap<>();
        List<int[]> runs = new ArrayList<>();
        for (int rank = 0, end = 0; rank < hosts.size(); rank = end) {
            while (end < hosts.size() && hosts.get(end).equals(hosts.get(rank))) {
                end++;
            }
            numbers.putIfAbsent(hosts.get(rank), numbers.size());
            int number = Objects.requireNonNull(numbers.get(hosts.get(rank)));
            int[] last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (last != null && last[0] + last[1] == number && last[2] == end - rank) {
                last[1]++;
            } else {
                runs.add(new int[] {number, 1, end - rank});
            }
        }
        return runs.stream()
                .map(run -> "(" + run[0] + "," + run[1] + "," + run[2] + ")")
                .collect(Collectors.joining(",", "(vector,", ")"));
    }

    private static String hostName(HostAccess access) {
        try (Scratch scratch = new Scratch(access)) {
            long name = scratch.zeros(256);
            access.ffi().libc().bind(Sockets.class).gethostname(name, 256);
            return access.ffi().string(name);
        }
    }

    private static int[] socketPair(HostAccess access) {
        try (Arguments arguments = new Arguments(access, Long.BYTES)) {
            long ends = arguments.ints(0, 0);
            if (access.ffi().libc().bind(Sockets.class).socketpair(AF_UNIX, STREAM, 0, ends) != 0) {
                throw new Failure(
                        ErrorClass.RESOURCE, "the system has refused a pair of sockets; raise the limit on open files");
            }
            return arguments.intsAt(ends, 2);
        }
    }

    /** The C library's functions. It is public only so that it can be bound. */
    public interface Sockets {
        int socketpair(int domain, int type, int protocol, long ends);

        int gethostname(long name, long length);
    }
}
