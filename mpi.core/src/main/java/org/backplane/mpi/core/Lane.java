package org.backplane.mpi.core;

import static org.backplane.diagnosis.Observation.NONE;

import java.lang.ref.WeakReference;
import org.backplane.diagnosis.Observation;
import org.backplane.diagnosis.Observer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/** All that one call on a communicator needs to itself, kept from call to call so that none has to allocate. */
final class Lane extends Caller implements AutoCloseable {
    private static final int RECENT = 32;

    final Envelope envelope = new Envelope();
    final PendingRequests pending;
    final CollectiveCall collective;

    /** How many more messages have been sent on this lane than received, or awaited by a request. */
    long balance;

    /** How many collective calls have been made or started on this lane. */
    long collectives;

    /** The last {@code w} form, which needs no checking if it comes again. It must not keep the user's memory. */
    WeakReference<Step> lastListed = new WeakReference<>(null);

    private final Link link;
    private final @Nullable Status[] recent = new Status[RECENT];
    private @Nullable Channel channel;
    private @Nullable Cell cell;
    private @Nullable Observation observation;
    private Status last = Status.EMPTY;
    private long lastBytes;
    private @Nullable ElementType<?> lastType;

    Lane(Link link) {
        this.link = link;
        this.pending = new PendingRequests(link.session.progress);
        this.collective = new CollectiveCall(link, this);
    }

    Channel channel() {
        Channel open = channel;
        if (open == null) {
            open = link.context.openChannel();
            channel = open;
        }
        return open;
    }

    Cell cell() {
        Cell made = cell;
        if (made == null) {
            made = new Cell();
            cell = made;
        }
        return made;
    }

    /** The status for what is in the envelope. Programs repeat their messages, so a recent one usually serves. */
    Status status(ElementType<?> type) {
        if (type != lastType
                || envelope.bytes() != lastBytes
                || envelope.source() != last.source()
                || envelope.tag() != last.tag()) {
            last = recentStatus(type);
            lastBytes = envelope.bytes();
            lastType = type;
        }
        return last;
    }

    /** Reports this call to whoever is looking, when it ends. */
    void observe(AbstractCommunicator owner, String operation, int peer, int tag, @Nullable Span<?> data) {
        if (Observer.isOn()) {
            observation = Observations.begin(owner, operation, peer, tag, Observations.bytes(data));
        }
    }

    /** The form is empty, or a word and a space. */
    void observe(AbstractCommunicator owner, String form, Step step) {
        if (Observer.isOn()) {
            observation = Observations.begin(owner, form, step);
        }
    }

    /** Notes and reports a blocking collective call, with the spans that this rank uses. */
    void join(AbstractCommunicator owner, String operation, int root, @Nullable Span<?> one, @Nullable Span<?> other) {
        note(NONE, NONE, root, NONE);
        if (Observer.isOn()) {
            observe(owner, operation, root, NONE, Observations.bytes(one) > Observations.bytes(other) ? one : other);
        }
    }

    /** Adds the message in the envelope to the report. */
    void received() {
        if (observation != null) {
            observation.received(envelope.source(), envelope.tag(), envelope.bytes());
        }
    }

    @Override
    public void close() {
        forget();
        if (observation != null) {
            report(observation);
        }
        link.exit(this);
    }

    private void report(Observation ended) {
        observation = null;
        ended.close();
    }

    private Status recentStatus(ElementType<?> type) {
        int source = envelope.source();
        if (source == Mpi.NO_RANK) {
            return Status.EMPTY;
        }
        int tag = envelope.tag();
        long count = Checks.wholeElements(envelope, type);
        int hash = (source * 0x9E3779B1 + tag * 0x85EBCA77 + (int) count * 0xC2B2AE3D) >>> 27;
        for (int slot = hash & ~1; slot <= (hash | 1); slot++) {
            Status known = recent[slot];
            if (known != null && known.source() == source && known.tag() == tag && known.count() == count) {
                return known;
            }
        }
        recent[hash | 1] = recent[hash & ~1];
        Status status = new Status(source, tag, count, false);
        recent[hash & ~1] = status;
        return status;
    }
}
