package org.backplane.mpi.local;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** One rank's dealings with the jobs that are spawned in this JVM. */
final class LocalDynamics implements Dynamics {
    private final EmbeddedJob job;
    private volatile @Nullable Seat parent;

    LocalDynamics(EmbeddedJob job, @Nullable Seat parent) {
        this.job = job;
        this.parent = parent;
    }

    @Override
    public @Nullable Context parent() {
        return parent;
    }

    @Override
    public boolean reachesOutside(Context context) {
        Seat seat = (Seat) context;
        return Arrays.stream(seat.venue.members)
                .anyMatch(member -> !member.world().equals(seat.owner.world()));
    }

    @Override
    public void disconnect(Context context) {
        Seat seat = (Seat) context;
        parent = seat == parent ? null : parent;
        try {
            seat.meeting().confer(new Call.Proposal("disconnect", "", 0, 0, ""), () -> {});
        } finally {
            seat.venue.leave();
        }
    }

    @Override
    public void checkSpawn(List<Children> children) {
        for (Children some : children) {
            if (some.spawn().kind() != Spawn.Kind.PROGRAM) {
                throw new Failure(
                        ErrorClass.UNSUPPORTED,
                        "the command '" + some.spawn().name() + "' cannot join ranks that are threads; spawn a program,"
                                + " or select a native provider with --mpi");
            }
        }
    }

    @Override
    public Context spawn(Context parents, List<Children> children, int root) {
        Seat seat = (Seat) parents;
        Venue group = seat.venue;
        return Objects.requireNonNull(seat.meeting()
                .confer(new Call.Proposal("spawn", "root " + root, 0, 0, ""), () -> {
                    if (seat.member == root) {
                        Venue both = job.spawn(List.of(group.members), children);
                        for (int member = 0; member < group.members.length; member++) {
                            group.calls[member].made = new Seat(both, member, false);
                        }
                    }
                }));
    }
}
