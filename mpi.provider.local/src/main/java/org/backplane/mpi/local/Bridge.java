package org.backplane.mpi.local;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** How ranks come to share a communicator by messages, where no collective call joins them all. */
final class Bridge {
    private Bridge() {}

    /**
     * Swaps offers with the other leader, apart from the users' messages on {@code via}.
     *
     * @return the {@link Venue} of both groups, or the {@link Failure} that the whole group must throw
     */
    static Object join(Seat group, Seat via, int remoteLeader, int tag) {
        EmbeddedJob job = group.venue.job;
        long[] ours = {job.newContext()};
        long[] theirs = new long[1];
        Offer offer = new Offer(List.of(group.venue.members));
        job.offers.put(ours[0], offer);
        new LocalChannel(via, via.venue.context + 1)
                .sendReceive(Span.of(ours), remoteLeader, tag, Span.of(theirs), remoteLeader, tag, new Envelope());
        Offer other = Objects.requireNonNull(job.offers.remove(theirs[0]));
        if (!Collections.disjoint(offer.members, other.members)) {
            IntStream both =
                    offer.members.stream().filter(other.members::contains).mapToInt(Rank::process);
            return new Failure(
                    ErrorClass.GROUP, "both groups have " + RankList.of(both) + "; they must have no member in common");
        }
        return ours[0] < theirs[0] ? offer.venue(job, other) : other.venue(job, offer);
    }

    /** Gives some of a communicator's ranks one of their own. The first makes it, and tells the others. */
    static Seat among(Seat via, int[] ranks, int tag) {
        EmbeddedJob job = via.venue.job;
        LocalChannel channel = new LocalChannel(via, via.venue.context + 1);
        int position = Group.of(ranks).rankOf(via.rank()).orElseThrow();
        long[] context = new long[1];
        if (position > 0) {
            channel.receive(Span.of(context), ranks[0], tag, new Envelope());
            Seat seat = new Seat(Objects.requireNonNull(job.invitations.get(context[0])), position, false);
            channel.send(Span.of(context), ranks[0], tag, SendMode.STANDARD);
            return seat;
        }
        Venue venue = new Venue(job, Arrays.stream(ranks).mapToObj(via::peer).toList(), List.of());
        context[0] = venue.context;
        job.invitations.put(venue.context, venue);
        for (int i = 1; i < ranks.length; i++) {
            channel.send(Span.of(context), ranks[i], tag, SendMode.STANDARD);
        }
        for (int i = 1; i < ranks.length; i++) {
            channel.receive(Span.of(context), ranks[i], tag, new Envelope());
        }
        job.invitations.remove(venue.context);
        return new Seat(venue, 0, false);
    }

    /** A group, which the other leader fetches from the job by the number that it is sent. */
    static final class Offer {
        private final List<Rank> members;
        private @Nullable Venue venue;

        Offer(List<Rank> members) {
            this.members = members;
        }

        private synchronized Venue venue(EmbeddedJob job, Offer second) {
            if (venue == null) {
                venue = new Venue(job, members, second.members);
            }
            return venue;
        }
    }
}
