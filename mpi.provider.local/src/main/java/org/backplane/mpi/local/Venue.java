package org.backplane.mpi.local;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the members of a communicator share. Members are numbered through both groups of an inter-communicator: the
 * first group, and then the second.
 */
final class Venue {
    final EmbeddedJob job;

    /** The context of users' messages. The next number is that of the provider's own. */
    final long context;

    final Rank[] members;

    /** The size of the first group. */
    final int boundary;

    /** Each member's current collective call, which others may read only during a {@link Meeting}. */
    final Call[] calls;

    private final AtomicInteger open;
    private @Nullable Board board;
    private @Nullable Errands errands;

    Venue(EmbeddedJob job, List<Rank> first, List<Rank> second) {
        this.job = job;
        this.context = job.newContext();
        this.members = Stream.concat(first.stream(), second.stream()).toArray(Rank[]::new);
        this.boundary = first.size();
        this.calls = new Call[members.length];
        this.open = new AtomicInteger(members.length);
    }

    boolean isInter() {
        return boundary < members.length;
    }

    /** Made on first use, because many communicators never have a collective call. */
    synchronized Board board() {
        if (board == null) {
            board = new Board(members.length);
        }
        return board;
    }

    synchronized Errands errands() {
        if (errands == null) {
            errands = new Errands(members.length);
        }
        return errands;
    }

    /** Notes that a member has freed the communicator. After the last, nobody can receive what is left on it. */
    void leave() {
        if (open.decrementAndGet() == 0) {
            for (Rank member : members) {
                member.mailbox().discard(context);
            }
        }
    }
}
