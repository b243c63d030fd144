package org.backplane.mpi.core;

import static org.backplane.diagnosis.Observation.NONE;

import java.util.Map;
import org.backplane.mpi.Mpi;

/**
 * Who is in a blocking call, and for which peers, in case the job hangs. Every such call writes it, so it has only
 * numbers, which need neither a fence nor the collector's attention. The thread's stack has the rest.
 */
class Caller {
    private static final long NOBODY = 0;

    private long thread;
    private int destination;
    private int sendTag;
    private int source;
    private int receiveTag;

    /** Notes this thread's call. A destination without a tag is a window's target, and such a source is a root. */
    final void note(int to, int toTag, int from, int fromTag) {
        thread = Thread.currentThread().getId();
        destination = to;
        sendTag = toTag;
        source = from;
        receiveTag = fromTag;
    }

    final void note() {
        note(NONE, NONE, NONE, NONE);
    }

    final void forget() {
        thread = NOBODY;
    }

    /** Adds the call that is under way, unless its thread has one already. */
    final void describe(String handle, Map<Long, String> calls) {
        long caller = thread;
        if (caller != NOBODY) {
            String to = peer(sendTag == NONE ? "at" : "to", destination, sendTag);
            String from = peer(receiveTag == NONE ? "rooted at" : "from", source, receiveTag);
            calls.putIfAbsent(caller, to + (to.isEmpty() || from.isEmpty() ? "" : "and ") + from + "on " + handle);
        }
    }

    /** Words that end in a space, or none. */
    static String peer(String preposition, int rank, int tag) {
        if (rank == NONE || rank == Mpi.NO_RANK) {
            return "";
        }
        String who = rank == Mpi.ANY_SOURCE ? "any rank" : rank == Mpi.ROOT ? "this rank" : "rank " + rank;
        String which = tag == NONE ? "" : tag == Mpi.ANY_TAG ? " with any tag" : " with tag " + tag;
        return preposition + " " + who + which + " ";
    }
}
