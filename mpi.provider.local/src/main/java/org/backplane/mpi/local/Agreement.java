package org.backplane.mpi.local;

import java.util.Objects;
import org.backplane.memory.ElementType;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the members of a meeting have made the same call. A rank that passes can do its part safely, whatever the
 * others find. Messages give ranks by their number in the world.
 */
final class Agreement {
    private Agreement() {}

    /** Throws a {@link Failure} that says who disagrees with whom. */
    static void check(Call own) {
        Call[] calls = own.calls;
        Call first = calls[0];
        for (Call call : calls) {
            checkKind(first, call);
        }
        if (own.proposal != null) {
            return;
        }
        if (own.isRooted()) {
            checkRoots(calls);
        }
        Call model = null;
        for (Call call : calls) {
            if (call.type != null) {
                model = model == null ? call : model;
                checkData(model, call);
            }
        }
        if (!own.kind.reduces()) {
            checkSources(own);
        } else if (own.kind.varies()) {
            checkShares(own.fellow(0), own);
        }
    }

    private static void checkKind(Call first, Call call) {
        Call.Proposal one = first.proposal;
        Call.Proposal other = call.proposal;
        boolean same = one == null
                ? other == null && first.kind == call.kind
                : other != null && one.verb().equals(other.verb());
        if (!same) {
            throw disagree(
                    ErrorClass.OTHER, "collective call", first, "calls " + first.verb(), call, "calls " + call.verb());
        }
        if (one != null && other != null && !one.common().equals(other.common())) {
            throw disagree(
                    ErrorClass.ARGUMENT, "arguments", first, "gives " + one.common(), call, "gives " + other.common());
        }
    }

    private static void checkRoots(Call[] calls) {
        Call claimant = calls[0];
        for (int i = 1; i < calls.length && claimant.root == Mpi.NO_RANK; i++) {
            claimant = calls[i];
        }
        if (claimant.root == Mpi.NO_RANK) {
            throw new Failure(ErrorClass.ROOT, "every rank gives Mpi.NO_RANK as the root; one must give Mpi.ROOT");
        }
        Seat root = claimant.root == Mpi.ROOT ? claimant.seat : claimant.peer(claimant.root).seat;
        for (Call call : calls) {
            boolean beside = root.venue.isInter() && call.seat.base == root.base;
            int expected = !beside ? root.rank() : call.seat == root ? Mpi.ROOT : Mpi.NO_RANK;
            if (call.root != expected) {
                throw disagree(ErrorClass.ROOT, "root", claimant, givesRoot(claimant), call, givesRoot(call));
            }
        }
    }

    private static void checkData(Call model, Call call) {
        if (!alike(call.type, model.type)) {
            throw disagree(
                    ErrorClass.TYPE,
                    "type",
                    model,
                    "has " + model.type + " elements",
                    call,
                    "has " + call.type + " elements");
        }
        if (!alike(call.op, model.op)) {
            throw disagree(ErrorClass.OP, "reduction", model, "gives " + model.op, call, "gives " + call.op);
        }
        if (call.swaps() != model.swaps()) {
            throw disagree(ErrorClass.BUFFER, "form", model, givesSpans(model), call, givesSpans(call));
        }
        if (call.kind.reduces() && reduced(call) != reduced(model)) {
            throw disagree(
                    ErrorClass.COUNT,
                    "count",
                    model,
                    "has " + elements(reduced(model)),
                    call,
                    "has " + elements(reduced(call)));
        }
    }

    /** Each rank checks only what it takes, which keeps its work linear in the number of ranks. */
    private static void checkSources(Call own) {
        for (int block = own.firstSource(); block < own.endOfSources(); block++) {
            if (own.source(block) == Mpi.NO_RANK) {
                continue;
            }
            Call sender = own.peer(own.source(block));
            int theirs = own.blockAtSource(block);
            boolean listed = own.kind.isListed();
            long sent = listed ? sender.sent.spans.get(theirs).bytes() : sender.sent.count(theirs);
            long expected = listed ? own.received.spans.get(block).bytes() : own.received.count(block);
            if (sent != expected) {
                String amount = listed ? sent + " bytes" : elements(sent);
                throw disagree(ErrorClass.COUNT, "count", sender, "sends " + amount, own, "expects " + expected);
            }
        }
    }

    /** Each rank has its own copy of what a user defines, so only its shape can be compared. */
    private static boolean alike(@Nullable Object one, @Nullable Object other) {
        if (one instanceof UserReduction<?> first && other instanceof UserReduction<?> second) {
            return first.isCommutative() == second.isCommutative();
        }
        if (one instanceof ElementType<?> first && other instanceof ElementType<?> second) {
            return WireType.of(first) == WireType.of(second) && first.bytes() == second.bytes();
        }
        return Objects.equals(one, other);
    }

    private static void checkShares(Call model, Call own) {
        for (int rank = 0; rank < own.seat.size(); rank++) {
            long theirs = model.sent.count(rank);
            long ours = own.sent.count(rank);
            if (theirs != ours) {
                throw disagree(
                        ErrorClass.COUNT, "count of block " + rank, model, "gives " + theirs, own, "gives " + ours);
            }
        }
    }

    private static long reduced(Call call) {
        return call.sent.extent(call.seat.size());
    }

    private static String elements(long count) {
        return count + (count == 1 ? " element" : " elements");
    }

    private static String givesRoot(Call call) {
        return "gives "
                + (call.root == Mpi.ROOT ? "Mpi.ROOT" : call.root == Mpi.NO_RANK ? "Mpi.NO_RANK" : "root " + call.root);
    }

    private static String givesSpans(Call call) {
        return call.swaps() ? "gives one span" : "gives two spans";
    }

    private static Failure disagree(
            ErrorClass errorClass, String what, Call one, String does, Call other, String doesInstead) {
        return new Failure(
                errorClass,
                "the ranks of " + one.seat + " disagree on the " + what + ": rank " + one.seat.owner.process() + " "
                        + does
                        + ", but rank " + other.seat.owner.process() + " " + doesInstead
                        + "; all must make the same collective calls in the same order");
    }
}
