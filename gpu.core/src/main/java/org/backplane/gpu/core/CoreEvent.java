package org.backplane.gpu.core;

import java.time.Duration;
import java.util.function.LongFunction;
import org.backplane.gpu.Event;

/** A provider's event. */
final class CoreEvent extends Counted implements Event {
    private final Session session;
    private final long handle;

    CoreEvent(Session session, long handle) {
        this.session = session;
        this.handle = handle;
    }

    /** Lends an action the handle of an event that a user has passed, which must be of a session. */
    static <R> R use(Event event, Session session, LongFunction<R> action) {
        if (!(event instanceof CoreEvent marked)) {
            throw Refusals.argument("the event must come from Stream.mark");
        }
        session.requireOwn(marked.session, marked);
        marked.retain();
        try {
            return action.apply(marked.handle);
        } finally {
            marked.release();
        }
    }

    @Override
    public boolean isDone() {
        return session.site.using(this, "isDone", () -> session.context.isDone(handle));
    }

    @Override
    public void await() {
        session.site.using(this, "await", () -> {
            session.context.await(handle);
            return this;
        });
    }

    @Override
    public Duration since(Event start) {
        return session.site.using(
                this,
                "since",
                () -> use(start, session, first -> {
                    session.context.await(first);
                    session.context.await(handle);
                    return Duration.ofNanos(session.context.nanosBetween(first, handle));
                }));
    }

    @Override
    void destroy() {
        session.dismiss(this, () -> session.context.release(handle));
    }

    @Override
    public String toString() {
        return "the event";
    }
}
