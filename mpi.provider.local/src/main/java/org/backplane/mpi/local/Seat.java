package org.backplane.mpi.local;

import java.util.Arrays;
import java.util.List;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Neighbourhood;
import org.jspecify.annotations.Nullable;

/** One rank's place in a communicator. */
final class Seat implements Context {
    private static final int MOST_UNRECEIVED_SHOWN = 3;

    final Venue venue;
    final Rank owner;

    /** The member numbers of this rank, of its group's rank 0, and of its peers' rank 0. */
    final int member;

    final int base;
    final int peerBase;

    /** The number of ranks that a message can go to. */
    final int peers;

    volatile String name = "";
    volatile Topology topology = Topology.NONE;
    volatile Neighbourhood neighbourhood = Neighbourhood.NONE;

    private final int size;
    private final boolean predefined;
    private @Nullable Meeting meeting;

    /** A predefined communicator is never freed, so that a rank can leave MPI and take it up again. */
    Seat(Venue venue, int member, boolean predefined) {
        boolean first = member < venue.boundary;
        this.venue = venue;
        this.owner = venue.members[member];
        this.member = member;
        this.base = first ? 0 : venue.boundary;
        this.size = first ? venue.boundary : venue.members.length - venue.boundary;
        this.peerBase = first && venue.isInter() ? venue.boundary : 0;
        this.peers = venue.isInter() ? venue.members.length - size : size;
        this.predefined = predefined;
    }

    @Override
    public int rank() {
        return member - base;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int remoteSize() {
        return venue.isInter() ? peers : 0;
    }

    @Override
    public void setNeighbourhood(Neighbourhood neighbourhood) {
        this.neighbourhood = neighbourhood;
    }

    @Override
    public Channel openChannel() {
        return new LocalChannel(this, venue.context);
    }

    @Override
    public void free() {
        if (!predefined) {
            venue.leave();
        }
    }

    Rank peer(int rank) {
        return venue.members[peerBase + rank];
    }

    /** The process of a source, which may be {@link Mpi#ANY_SOURCE}. */
    int process(int source) {
        return source == Mpi.ANY_SOURCE ? source : peer(source).process();
    }

    /** For the one thread that is in a collective call. */
    Meeting meeting() {
        if (meeting == null) {
            meeting = new Meeting(this);
        }
        return meeting;
    }

    /** Describes the wait for a message, with those that have come instead: a wrong tag is a common cause. */
    String describeAwaited(Message wanted) {
        List<String> others = owner.mailbox().unreceived(wanted.context, MOST_UNRECEIVED_SHOWN);
        return "for a message from " + (wanted.sender == Mpi.ANY_SOURCE ? "any rank" : "rank " + wanted.sender)
                + (wanted.tag == Mpi.ANY_TAG ? " with any tag" : " with tag " + wanted.tag) + " on " + this
                + (others.isEmpty() ? "" : " (unreceived: " + String.join("; ", others) + ")");
    }

    @Override
    public String toString() {
        return name.isEmpty()
                ? "the communicator of "
                        + RankList.of(Arrays.stream(venue.members).mapToInt(Rank::process))
                : name;
    }

    /** What the core asks about a communicator's layout, or needs the provider to remember. */
    record Topology(List<Axis> axes, Neighbours sources, Neighbours destinations) {
        static final Topology NONE = grid(List.of());

        static Topology grid(List<Axis> axes) {
            return new Topology(axes, Neighbours.of(), Neighbours.of());
        }
    }
}
