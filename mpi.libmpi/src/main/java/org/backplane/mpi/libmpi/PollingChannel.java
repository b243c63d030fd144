package org.backplane.mpi.libmpi;

import java.util.concurrent.locks.LockSupport;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.Plan;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** The way around {@link Quirk#SLEEPS_WHEN_ALONE}: a channel that waits for messages in Java, and never in C. */
record PollingChannel(NativeChannel channel) implements Channel {

    @Override
    public void send(Span<?> data, int destination, int tag, SendMode mode) {
        check(await(startSend(data, destination, tag, mode, null)));
    }

    @Override
    public void receive(Span<?> data, int source, int tag, Envelope arrived) {
        deliver(startReceive(data, source, tag, null), arrived);
    }

    @Override
    public void sendReceive(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag, Envelope arrived) {
        Library library = channel.library;
        long from = library.access.address(send);
        long to = library.access.address(receive);
        if (send != receive && from != 0 && to != 0) {
            Operand.checkApart(from, send.bytes(), to, receive.bytes());
        }
        // Nothing that can be refused may follow the start of the receive, which would then be left pending.
        Operand.withCopy(
                library.access,
                send,
                copy -> exchange(copy, destination, sendTag, receive, source, receiveTag, arrived));
    }

    private void exchange(
            Span<?> copy, int destination, int sendTag, Span<?> receive, int source, int receiveTag, Envelope arrived) {
        Transfer receiving = source == Mpi.NO_RANK ? null : startReceive(receive, source, receiveTag, null);
        Transfer sending = destination == Mpi.NO_RANK
                ? null
                : await(startSend(copy, destination, sendTag, SendMode.STANDARD, null));
        if (receiving == null) {
            arrived.describe(Mpi.NO_RANK, Mpi.ANY_TAG, 0);
        } else {
            deliver(receiving, arrived);
        }
        if (sending != null) {
            check(sending);
        }
    }

    @Override
    public boolean probe(int source, int tag, boolean wait, Envelope found) {
        while (!channel.probe(source, tag, false, found)) {
            if (!wait) {
                return false;
            }
            LockSupport.parkNanos(Poller.PAUSE_NANOS);
        }
        return true;
    }

    @Override
    public @Nullable Match match(int source, int tag, boolean wait, Envelope found) {
        Match match = channel.match(source, tag, false, found);
        for (; match == null && wait; match = channel.match(source, tag, false, found)) {
            LockSupport.parkNanos(Poller.PAUSE_NANOS);
        }
        return match;
    }

    @Override
    public Transfer startSend(Span<?> data, int destination, int tag, SendMode mode, @Nullable Transfer spent) {
        return channel.startSend(data, destination, tag, mode, spent);
    }

    @Override
    public Transfer startReceive(Span<?> data, int source, int tag, @Nullable Transfer spent) {
        return channel.startReceive(data, source, tag, spent);
    }

    @Override
    public Transfer startReceive(Match message, Span<?> data) {
        return channel.startReceive(message, data);
    }

    @Override
    public Transfer startDiscard(Match message, long bytes) {
        return channel.startDiscard(message, bytes);
    }

    @Override
    public void collective(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        channel.collective(kind, send, sendCount, sendBlocks, receive, receiveCount, receiveBlocks, op, root);
    }

    @Override
    public void collective(Step step) {
        channel.collective(step);
    }

    @Override
    public Transfer start(Step step, @Nullable Transfer spent) {
        return channel.start(step, spent);
    }

    @Override
    public @Nullable Plan prepare(Step step) {
        return channel.prepare(step);
    }

    @Override
    public void reduce(Span<?> earlier, Span<?> later, Reduction op) {
        channel.reduce(earlier, later, op);
    }

    @Override
    public Structure structure() {
        return channel.structure();
    }

    private void deliver(Transfer receive, Envelope arrived) {
        check(await(receive));
        arrived.describe(receive.source(), receive.tag(), receive.bytes());
    }

    private Transfer await(Transfer transfer) {
        return Poller.await(channel.library, transfer);
    }

    private static Transfer check(Transfer complete) {
        Failure failure = complete.failure();
        if (failure != null) {
            throw failure;
        }
        return complete;
    }
}
