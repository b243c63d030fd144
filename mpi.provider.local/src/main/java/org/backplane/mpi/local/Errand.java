package org.backplane.mpi.local;

import java.util.List;
import java.util.stream.IntStream;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** One rank's part in a non-blocking collective call. The last member to start its part does the work of all. */
final class Errand extends Task {
    final Call call;

    private final Seat seat;

    /** Where the members' parts are collected if this one comes last. */
    private final Errand[] parts;

    private final Call[] calls;
    private volatile boolean queued;

    Errand(Seat seat) {
        super(seat.owner);
        this.seat = seat;
        this.call = new Call(seat);
        this.parts = new Errand[seat.venue.members.length];
        this.calls = new Call[parts.length];
    }

    /** Starts what {@link #call} describes. */
    void start(Folds folds) {
        seat.venue.job.checkRunning();
        begin();
        queued = true;
        if (seat.venue.errands().add(seat.member, this, parts)) {
            Failure failure = attempt(folds);
            for (Errand part : parts) {
                part.call.clear();
            }
            // This one goes last, since its owner may then start it again.
            for (Errand part : parts) {
                if (part != this) {
                    part.finish(failure);
                }
            }
            finish(failure);
        }
    }

    /** Notes that the errand has left its queue. */
    void dequeue() {
        queued = false;
    }

    @Override
    public boolean isMet() {
        return super.isMet() || isStranded();
    }

    @Override
    public void advance(Effort effort) {
        if (isStranded() && seat.venue.errands().remove(seat.member, this)) {
            finish(seat.venue.job.ended);
        }
    }

    @Override
    public String describe() {
        IntStream missing =
                seat.venue.errands().missing(seat.member, this).map(member -> seat.venue.members[member].process());
        return "for " + RankList.of(missing) + " to start " + call.verb() + " without blocking on " + seat;
    }

    private boolean isStranded() {
        return queued && seat.venue.job.isStopped();
    }

    private @Nullable Failure attempt(Folds folds) {
        for (int member = 0; member < parts.length; member++) {
            calls[member] = parts[member].call;
            calls[member].calls = calls;
        }
        try {
            for (Call each : calls) {
                Agreement.check(each);
            }
            if (call.proposal != null) {
                duplicate();
                return null;
            }
            for (Errand part : parts) {
                part.call.movement.fromSpans(folds);
            }
            for (Errand part : parts) {
                part.call.movement.finishInPlace();
            }
            return null;
        } catch (RuntimeException | Error e) {
            return call.complain(e);
        }
    }

    private void duplicate() {
        Venue old = seat.venue;
        List<Rank> members = List.of(old.members);
        Venue venue =
                new Venue(old.job, members.subList(0, old.boundary), members.subList(old.boundary, members.size()));
        for (int member = 0; member < calls.length; member++) {
            Seat made = new Seat(venue, member, false);
            made.topology = calls[member].seat.topology;
            calls[member].made = made;
        }
    }
}
