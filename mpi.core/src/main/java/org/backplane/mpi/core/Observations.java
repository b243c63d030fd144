package org.backplane.mpi.core;

import static org.backplane.diagnosis.Observation.NONE;

import org.backplane.diagnosis.Observation;
import org.backplane.diagnosis.Observer;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls in the {@link Observer}'s terms. The methods whose names begin with {@code of} return null, at the cost of
 * one read, unless it is on; the callers of the others have asked that. Arguments have not always been checked yet.
 */
final class Observations {
    private Observations() {}

    static @Nullable Observation of(AbstractCommunicator owner, String operation) {
        return Observer.isOn() ? begin(owner, operation, NONE, NONE, 0) : null;
    }

    /** A wait for a request. */
    static @Nullable Observation of(CoreRequest request, String operation) {
        return Observer.isOn() ? begin(request.owner, operation, request.peer, request.tag, 0) : null;
    }

    static @Nullable Observation ofStart(CorePersistent request) {
        return Observer.isOn()
                ? begin(request.owner, "start " + request.operation(), request.peer, request.tag, request.bytes())
                : null;
    }

    /** The receipt of a matched message. */
    static @Nullable Observation of(AbstractCommunicator owner, String operation, Envelope message) {
        return Observer.isOn() ? begin(owner, operation, message.source(), message.tag(), message.bytes()) : null;
    }

    /** A wait for requests that may be of several communicators. */
    static @Nullable Observation of(Session session, String operation) {
        return Observer.isOn() ? begin(session, operation, "", NONE, NONE, 0) : null;
    }

    static @Nullable Observation of(Guard guard, String operation) {
        return of(guard, "", operation, NONE, null);
    }

    /** A call on a window or a file. The form is empty, or a word and a space. */
    static @Nullable Observation of(Guard guard, String form, String operation, int target, @Nullable Span<?> data) {
        return Observer.isOn() ? begin(guard, form, operation, target, data) : null;
    }

    static @Nullable Observation begin(AbstractCommunicator owner, String operation, int peer, int tag, long bytes) {
        return owner.internal ? null : begin(owner.link.session, operation, owner.title(), peer, tag, bytes);
    }

    static @Nullable Observation begin(AbstractCommunicator owner, String form, Step step) {
        return begin(owner, form + step.kind().verb(), root(step.kind(), step.root()), NONE, bytes(step));
    }

    /** The root of a call that has one. */
    static int root(Collective kind, int root) {
        return kind.flow() == Collective.Flow.FROM_ROOT || kind.flow() == Collective.Flow.TO_ROOT ? root : NONE;
    }

    static long bytes(@Nullable Span<?> data) {
        return data == null ? 0 : data.bytes();
    }

    /** The larger side of a collective call. */
    static long bytes(Step step) {
        return Math.max(
                bytes(step.send())
                        + step.sends().stream().mapToLong(Span::bytes).sum(),
                bytes(step.receive())
                        + step.receives().stream().mapToLong(Span::bytes).sum());
    }

    private static @Nullable Observation begin(
            Guard guard, String form, String operation, int target, @Nullable Span<?> data) {
        return begin(guard.session, guard.kind + " " + form + operation, guard.toString(), target, NONE, bytes(data));
    }

    private static @Nullable Observation begin(
            Session session, String operation, String handle, int peer, int tag, long bytes) {
        return session.observer.mpi(operation, session.world.rank, handle, peer, tag, bytes);
    }
}
