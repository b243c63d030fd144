package org.backplane.mpi.local;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The non-blocking collective calls on one communicator that some of its members have yet to start. */
final class Errands {
    private final List<Deque<Errand>> byMember;

    /** The number of members that have any here. */
    private int waiting;

    Errands(int members) {
        this.byMember = Stream.<Deque<Errand>>generate(() -> new ArrayDeque<>(1))
                .limit(members)
                .toList();
    }

    /**
     * Adds a member's part. If it was the last that a call lacked, moves all its parts to an array and returns true.
     */
    synchronized boolean add(int member, Errand errand, Errand[] parts) {
        Deque<Errand> own = byMember.get(member);
        waiting += own.isEmpty() ? 1 : 0;
        own.addLast(errand);
        if (waiting < parts.length) {
            return false;
        }
        for (int each = 0; each < parts.length; each++) {
            Deque<Errand> queue = byMember.get(each);
            parts[each] = queue.removeFirst();
            parts[each].dequeue();
            waiting -= queue.isEmpty() ? 1 : 0;
        }
        return true;
    }

    /** Takes a part out of a job that has been stopped, and returns whether it was here. */
    synchronized boolean remove(int member, Errand errand) {
        Deque<Errand> own = byMember.get(member);
        if (!own.remove(errand)) {
            return false;
        }
        errand.dequeue();
        waiting -= own.isEmpty() ? 1 : 0;
        return true;
    }

    /** The members that have not started the call to which a part belongs. */
    synchronized IntStream missing(int member, Errand errand) {
        int position = List.copyOf(byMember.get(member)).indexOf(errand);
        int[] started = byMember.stream().mapToInt(Deque::size).toArray();
        return IntStream.range(0, started.length).filter(other -> started[other] <= position);
    }
}
