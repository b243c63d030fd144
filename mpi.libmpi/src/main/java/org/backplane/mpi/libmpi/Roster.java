package org.backplane.mpi.libmpi;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.backplane.mpi.libmpi.NativeStructure.NativeGroup;

/**
 * Gives each process its number. One from outside the world takes the next that is free, and keeps it while any
 * communicator here has that process; a library may forget a process as soon as none has.
 */
final class Roster {
    private final Library library;

    /** The local and the remote group of each context that has a process from outside. */
    private final Map<NativeContext, List<int[]>> mixed = new LinkedHashMap<>();

    private int outsiders;

    Roster(Library library) {
        this.library = library;
    }

    /** Takes note of a new context. Outsiders come only by an inter-communicator, or from a context that has some. */
    synchronized void enrol(NativeContext context) {
        boolean inter = context.remoteSize() > 0;
        if (inter || !mixed.isEmpty()) {
            List<int[]> groups =
                    inter ? List.of(number(context, false), number(context, true)) : List.of(number(context, false));
            int worldSize = worldSize();
            if (groups.stream().flatMapToInt(Arrays::stream).anyMatch(process -> process >= worldSize)) {
                mixed.put(context, groups);
            }
        }
    }

    /** Drops a context that is about to be freed. */
    synchronized void forget(NativeContext context) {
        mixed.remove(context);
    }

    synchronized boolean reachesOutside(NativeContext context) {
        return mixed.containsKey(context);
    }

    synchronized int[] members(NativeContext context, boolean remote) {
        List<int[]> groups = mixed.get(context);
        return groups != null ? groups.get(remote ? 1 : 0).clone() : number(context, remote);
    }

    private int[] number(NativeContext context, boolean remote) {
        int[] processes = new int[remote ? context.remoteSize() : context.size()];
        Arrays.fill(processes, -1);
        try (NativeGroup own = group(context.handle, remote)) {
            recognise(own, processes, library.value(Constant.MPI_COMM_WORLD), false, rank -> rank);
            mixed.forEach((known, groups) -> {
                for (int side = 0; side < groups.size(); side++) {
                    int[] numbers = groups.get(side);
                    recognise(own, processes, known.handle, side == 1, rank -> numbers[rank]);
                }
            });
        }
        Arrays.setAll(processes, rank -> processes[rank] >= 0 ? processes[rank] : worldSize() + outsiders++);
        return processes;
    }

    /** Numbers those processes that have no number yet, and that a group of another communicator has too. */
    private void recognise(NativeGroup own, int[] processes, long comm, boolean remote, IntUnaryOperator numbers) {
        int[] unknown = IntStream.range(0, processes.length)
                .filter(rank -> processes[rank] < 0)
                .toArray();
        if (unknown.length == 0) {
            return;
        }
        try (Arguments arguments = library.arguments();
                NativeGroup other = group(comm, remote)) {
            long translated = arguments.ints(new int[unknown.length]);
            library.check(library.c.MPI_Group_translate_ranks(
                    own.handle(), unknown.length, arguments.ints(unknown), other.handle(), translated));
            int[] ranks = arguments.intsAt(translated, unknown.length);
            for (int i = 0; i < ranks.length; i++) {
                processes[unknown[i]] = ranks[i] >= 0 ? numbers.applyAsInt(ranks[i]) : -1;
            }
        }
    }

    private NativeGroup group(long comm, boolean remote) {
        Functions c = library.c;
        return new NativeGroup(
                library,
                library.askHandle(made -> remote ? c.MPI_Comm_remote_group(comm, made) : c.MPI_Comm_group(comm, made)));
    }

    private int worldSize() {
        return library.askInt(size -> library.c.MPI_Comm_size(library.value(Constant.MPI_COMM_WORLD), size));
    }
}
