package org.backplane.mpi.local;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Op;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in the collective calls on one communicator. All members wait for each other, and so can compare
 * their calls.
 *
 * <p>A call with little data takes one round: each member puts its data on the board with a signature of its call. Any
 * other call, and any whose signatures differ, is held <em>in person</em>: after the first round the members read each
 * other's {@link Call} and spans, and a second round keeps those alive until all have done.
 */
final class Meeting implements Condition {
    /** The words of a round, besides signatures. */
    private static final long IN_PERSON = -1;

    private static final long DONE = -2;
    private static final long COMPLAINT = -3;

    final Call call;

    private final Seat seat;
    private final Venue venue;
    private final Board board;
    private final Movement movement;
    private final Folds folds = new Folds();
    private final Runnable moveInPerson;
    private long round;

    /** Whether others may be using this rank's memory, so that it must stay even if the job is stopped. */
    private boolean committed;

    Meeting(Seat seat) {
        this.seat = seat;
        this.venue = seat.venue;
        this.board = venue.board();
        this.call = new Call(seat);
        this.movement = call.movement;
        this.moveInPerson = () -> movement.fromSpans(folds);
        venue.calls[seat.member] = call;
    }

    /** Runs the call that {@link #call} describes. */
    void exchange() {
        try {
            long signature = signature();
            long count = signature == IN_PERSON ? 0 : call.sent.count(0);
            if (signature != IN_PERSON) {
                movement.toBoard(board, round + 1);
            }
            meet(signature, count, false);
            if (signature != IN_PERSON && board.allSay(round, signature, count)) {
                movement.fromBoard(board, round, folds);
            } else {
                inPerson(moveInPerson);
                movement.finishInPlace();
            }
        } finally {
            call.clear();
        }
    }

    /** Does some work while every member's proposal can be read, and gives the seat that this rank then has. */
    @Nullable
    Seat confer(Call.Proposal proposal, Runnable work) {
        try {
            call.proposal = proposal;
            meet(IN_PERSON, 0, false);
            inPerson(work);
            return call.made;
        } finally {
            call.made = null;
            call.clear();
        }
    }

    @Override
    public boolean isMet() {
        return board.haveAllReached(round) || (!committed && venue.job.isStopped());
    }

    @Override
    public String describe() {
        IntStream missing = IntStream.range(0, venue.members.length)
                .filter(member -> !board.hasReached(member, round))
                .map(member -> venue.members[member].process());
        return "for " + RankList.of(missing) + " to call " + call.verb() + " on " + seat;
    }

    /** All that must agree, besides the count, if the call can go by the board. */
    private long signature() {
        ElementType<?> type = call.type;
        long wireType = type == null ? 0 : WireType.of(type).ordinal();
        boolean even = !call.kind.varies() && !call.kind.isListed() && !call.isAmongNeighbours();
        boolean predefined = wireType != WireType.OPAQUE.ordinal() && !(call.op instanceof UserReduction);
        if (!even || !predefined || venue.isInter() || movement.sentBytes() > Lines.ROOM) {
            return IN_PERSON;
        }
        long op = call.op instanceof Op known ? known.ordinal() : 0;
        return (long) call.root << 32
                | (call.swaps() ? 1L << 24 : 0)
                | (long) call.kind.ordinal() << 16
                | op << 8
                | wireType;
    }

    private void inPerson(Runnable work) {
        call.complaint = null;
        try {
            // A member leaves before the others have come only if the job is stopped, and then they all see that here.
            venue.job.checkRunning();
            Agreement.check(call);
            work.run();
        } catch (RuntimeException | Error e) {
            call.complaint = call.complain(e);
        }
        meet(call.complaint == null ? DONE : COMPLAINT, 0, true);
        venue.job.checkRunning();
        if (!board.allSay(round, DONE, 0)) {
            Failure complaint = Arrays.stream(venue.calls)
                    .map(other -> other.complaint)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            meet(DONE, 0, false);
            throw complaint;
        }
    }

    private void meet(long word, long count, boolean commits) {
        if (!commits) {
            venue.job.checkRunning();
        }
        committed = commits;
        board.announce(seat.member, ++round, word, count);
        if (board.haveAllReached(round)) {
            wakeAll();
            return;
        }
        seat.owner.room().await(this);
        if (venue.job.isStopped() && !board.haveAllReached(round)) {
            board.excuse(seat.member, round + 1);
            wakeAll();
            venue.job.checkRunning();
        }
    }

    private void wakeAll() {
        for (Rank member : venue.members) {
            member.room().wake();
        }
    }
}
