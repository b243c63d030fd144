package org.backplane.mpi.core;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.backplane.mpi.Group;

/**
 * Gives each communicator a number that is the same on all its ranks, with no traffic, so that ranks can tell at a
 * switch which of theirs belong together. The number says which collective call on which parent has made it.
 */
final class Ancestry {
    final Line world = new Line(1);
    final Line self = new Line(2);

    static long mix(long seed, long value) {
        long bits = (seed + 0x9E3779B97F4A7C15L) * 0xBF58476D1CE4E5B9L + value;
        bits = (bits ^ (bits >>> 31)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 29);
    }

    /** A number for the members of a communicator, which both sides of an inter-communicator agree on. */
    static long members(AbstractCommunicator communicator) {
        return hash(communicator.group()) + hash(communicator.peerGroup());
    }

    private static long hash(Group group) {
        return IntStream.range(0, group.size()).mapToLong(group::process).reduce(group.size(), Ancestry::mix);
    }

    /** One communicator's number, and the count of what has been made on it. */
    static final class Line {
        final long id;
        private final AtomicLong children = new AtomicLong();

        /** For each set of members and tag, what has been made by a call that not all ranks of this one have seen. */
        private final Map<Long, Line> adopted = new ConcurrentHashMap<>();

        Line(long id) {
            this.id = id;
        }

        Line next() {
            return new Line(mix(id, children.incrementAndGet()));
        }

        Line adopt(AbstractCommunicator communicator, int tag) {
            return adopted.computeIfAbsent(mix(mix(id, members(communicator)), tag), Line::new)
                    .next();
        }
    }
}
