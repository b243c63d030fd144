package org.backplane.mpi.core;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.RandomAccess;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Topological;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.WireType;

/** Checks the arguments of a {@code w} form, and keeps the memory of any {@link Step} alive. */
final class Steps {
    private Steps() {}

    static Step listed(
            AbstractCommunicator owner,
            Lane lane,
            Collective kind,
            List<? extends Span<?>> send,
            List<? extends Span<?>> receive) {
        Step last = lane.lastListed.get();
        if (last != null && last.kind() == kind && same(last.sends(), send) && same(last.receives(), receive)) {
            return last;
        }
        Neighbourhood near = kind.flow() == Collective.Flow.AMONG_NEIGHBOURS ? owner.neighbourhood(lane) : null;
        Link link = owner.link;
        if (owner instanceof Topological) {
            owner.introduceNeighbours(lane);
        }
        List<Span<?>> sends = exactly(near == null ? link.peers : near.destinations(), send, "send");
        List<Span<?>> receives = exactly(near == null ? link.peers : near.sources(), receive, "receive");
        receives.forEach(span -> Checks.writable(span, "receive"));
        for (int taken = 0; taken < receives.size() && !link.inter; taken++) {
            int given = near != null ? near.ownBlock(link.rank, taken) : taken == link.rank ? taken : -1;
            if (given >= 0 && payload(sends.get(given)) != payload(receives.get(taken))) {
                throw new Failure(
                        ErrorClass.COUNT,
                        "this rank would give itself " + sends.get(given) + " and take " + receives.get(taken)
                                + "; make the two equal");
            }
        }
        checkApart(sends, receives);
        Step step = Step.listed(kind, sends, receives);
        lane.lastListed = new WeakReference<>(step);
        return step;
    }

    /** Retains all the spans, or none. */
    static void retain(Step step) {
        boolean oneSpan = step.send() == step.receive();
        Checks.retain(step.send(), oneSpan ? "data" : "send", step.receive(), "receive");
        List<Span<?>> sends = step.sends();
        for (int i = 0; i < listed(step); i++) {
            if (!at(step, i).memory().retain()) {
                release(step, i);
                throw Checks.closed(i < sends.size() ? "send" : "receive", at(step, i));
            }
        }
    }

    static void release(Step step) {
        release(step, listed(step));
    }

    private static void release(Step step, int listed) {
        Checks.release(step.send());
        Checks.release(step.receive());
        for (int i = 0; i < listed; i++) {
            Checks.release(at(step, i));
        }
    }

    private static int listed(Step step) {
        return step.sends().size() + step.receives().size();
    }

    private static Span<?> at(Step step, int index) {
        int sends = step.sends().size();
        return index < sends ? step.sends().get(index) : step.receives().get(index - sends);
    }

    /** Compares by index, since an iterator would be allocated. */
    private static boolean same(List<Span<?>> checked, List<? extends Span<?>> given) {
        boolean same = given instanceof RandomAccess && given.size() == checked.size();
        for (int i = 0; same && i < checked.size(); i++) {
            same = given.get(i) == checked.get(i);
        }
        return same;
    }

    private static long payload(Span<?> span) {
        return span.count() * WireType.payload(span.type());
    }

    private static List<Span<?>> exactly(int count, List<? extends Span<?>> given, String argument) {
        List<Span<?>> spans = List.copyOf(given);
        if (spans.size() != count) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "the list '" + argument + "' needs " + count + " spans, one for each rank, but has "
                            + spans.size());
        }
        return spans;
    }

    /** Walks the spans of each array or allocation from its start, and keeps how far those so far reach. */
    private static void checkApart(List<Span<?>> sends, List<Span<?>> receives) {
        List<Use> uses = new ArrayList<>(sends.size() + receives.size());
        sends.forEach(span -> uses.add(new Use(span, false)));
        receives.forEach(span -> uses.add(new Use(span, true)));
        uses.sort(Comparator.comparingLong(use -> use.span.offset()));
        IdentityHashMap<Object, Reach> reaches = new IdentityHashMap<>(uses.size());
        for (Use use : uses) {
            Span<?> span = use.span;
            Reach reach = reaches.computeIfAbsent(
                    span.isSelection() ? span.memory() : span.memory().base(), base -> new Reach());
            if (span.count() > 0 && span.offset() < (use.written ? reach.any : reach.written)) {
                throw new Failure(
                        ErrorClass.BUFFER,
                        "a span of the list 'receive' overlaps another, at " + span + "; give each its own elements");
            }
            long end = span.count() > 0 ? span.offset() + span.bytes() : 0;
            reach.any = Math.max(reach.any, end);
            reach.written = Math.max(reach.written, use.written ? end : 0);
        }
    }

    private record Use(Span<?> span, boolean written) {}

    private static final class Reach {
        long any;
        long written;
    }
}
