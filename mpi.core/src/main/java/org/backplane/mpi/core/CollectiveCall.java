package org.backplane.mpi.core;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Collective.Flow;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Turns the arguments of any collective call into the one form that providers take: it drops what this rank has no use
 * for, works out the counts, and checks the spans against them. Each lane has one, which it reuses.
 */
final class CollectiveCall {
    private final Link link;

    /** Whether the user gave one span, which is then passed for both sides. */
    private boolean oneSpan;

    private int parts;
    private long sendCount;
    private long receiveCount;

    CollectiveCall(Link link) {
        this.link = link;
    }

    void run(
            Channel channel,
            Collective kind,
            boolean oneSpan,
            @Nullable Span<?> givenSend,
            @Nullable Blocks givenSendBlocks,
            @Nullable Span<?> givenReceive,
            @Nullable Blocks givenReceiveBlocks,
            @Nullable Reduction reduction,
            int root) {
        this.oneSpan = oneSpan;
        this.parts = kind.blocks(link.size, link.peers);
        if (kind.flow() == Flow.FROM_ROOT || kind.flow() == Flow.TO_ROOT) {
            Checks.root(link, root);
        }
        Span<?> send = sends(kind, root) ? needed(givenSend, sendName()) : null;
        Span<?> receive = receives(kind, root) ? needed(givenReceive, receiveName()) : null;
        Op op = kind.reduces() ? Checks.reduction(reduction, send != null ? send : receive) : null;
        checkPair(kind, send, receive);

        Blocks sendBlocks = null;
        Blocks receiveBlocks = null;
        if (kind.varies()) {
            sendBlocks = send != null && kind.sendsBlocks() ? blocks(givenSendBlocks, send, sendName()) : null;
            receiveBlocks = receive != null && kind.receivesBlocks()
                    ? blocks(givenReceiveBlocks, receive, receiveName())
                    : null;
            countVarying(kind, send, sendBlocks, receive, receiveBlocks);
        } else {
            countEven(kind, send, receive);
        }

        Span<?> second = receive == send ? null : receive;
        Checks.retain(send, sendName(), second, receiveName());
        try {
            channel.collective(kind, send, sendCount, sendBlocks, receive, receiveCount, receiveBlocks, op, root);
        } finally {
            Checks.release(send);
            Checks.release(second);
        }
    }

    private boolean sends(Collective kind, int root) {
        Flow flow = kind.flow();
        return flow == Flow.AMONG_ALL || (flow == Flow.FROM_ROOT ? isRoot(root) : flow == Flow.TO_ROOT && root >= 0);
    }

    private boolean receives(Collective kind, int root) {
        Flow flow = kind.flow();
        if (flow == Flow.AMONG_ALL) {
            return kind != Collective.EXCLUSIVE_SCAN || link.rank != 0;
        }
        if (flow == Flow.FROM_ROOT) {
            return root >= 0 && !(kind == Collective.BROADCAST && isRoot(root));
        }
        return flow == Flow.TO_ROOT && isRoot(root);
    }

    private boolean isRoot(int root) {
        return root == (link.inter ? Mpi.ROOT : link.rank);
    }

    private void checkPair(Collective kind, @Nullable Span<?> send, @Nullable Span<?> receive) {
        if (receive == null) {
            return;
        }
        // The root of a scatter in place changes nothing.
        if (send != receive || kind.flow() != Flow.FROM_ROOT) {
            Checks.writable(receive, receiveName());
        }
        if (send != null && !oneSpan) {
            Checks.apart(send, receive);
            if (send.type() != receive.type()) {
                throw Checks.span(ErrorClass.TYPE, "receive", receive, "must have the type of 'send' (" + send + ")");
            }
        }
    }

    private void countEven(Collective kind, @Nullable Span<?> send, @Nullable Span<?> receive) {
        int sendParts = kind.sendsBlocks() ? parts : 1;
        int receiveParts = kind.receivesBlocks() ? parts : 1;
        // The side that holds this rank's own data sets the count; in place, that is the side that is divided.
        boolean receiveLeads = send == null || (oneSpan ? kind.receivesBlocks() : kind == Collective.SCATTER);
        if (receive != null && receiveLeads) {
            sendCount = share(receive, receiveParts, receiveName());
        } else {
            sendCount = send == null ? 0 : share(send, sendParts, sendName());
        }
        receiveCount = receive != null && link.inter && kind.receivesBlocks()
                ? share(receive, receiveParts, receiveName())
                : sendCount;
        checkRoom(send, sendCount * sendParts, sendName());
        checkRoom(receive, receiveCount * receiveParts, receiveName());
    }

    private void countVarying(
            Collective kind,
            @Nullable Span<?> send,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            @Nullable Blocks receiveBlocks) {
        sendCount = send == null ? 0 : send.count();
        receiveCount = receive == null ? 0 : receive.count();
        if (receiveBlocks != null && !receiveBlocks.isDisjoint()) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "the blocks that receive overlap: " + receiveBlocks + "; give each rank elements of its own");
        }
        if (sendBlocks != null && kind.reduces()) {
            checkPacked(sendBlocks);
        }
        if (send == null || receive == null || (link.inter && !kind.reduces())) {
            return;
        }
        // This rank is its own peer, so its two sides must agree.
        long sent = sendBlocks == null ? sendCount : sendBlocks.count(link.rank);
        long received = receiveBlocks == null ? receiveCount : receiveBlocks.count(link.rank);
        if (oneSpan || kind.reduces()) {
            sendCount = sendBlocks == null ? received : sent;
            receiveCount = sendCount;
            checkRoom(receive, receiveCount, receiveName());
        } else if (sent != received) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "by its spans 'send' and 'receive' and their blocks, this rank would give itself " + sent
                            + " elements and take " + received + "; make the two equal");
        }
    }

    private Blocks blocks(@Nullable Blocks blocks, Span<?> span, String argument) {
        if (blocks == null || blocks.size() != parts) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "the span '" + argument + "' needs " + parts + " blocks, one for each rank, but has "
                            + (blocks == null ? "null" : blocks.size()));
        }
        if (span.count() < blocks.extent()) {
            throw Checks.span(
                    ErrorClass.COUNT, argument, span, "is too short for its blocks, which end at " + blocks.extent());
        }
        return blocks;
    }

    private static void checkPacked(Blocks blocks) {
        long end = 0;
        for (int rank = 0; rank < blocks.size(); rank++) {
            if (blocks.offset(rank) != end && blocks.count(rank) > 0) {
                throw new Failure(
                        ErrorClass.COUNT, "the blocks must follow one another, as Blocks.of makes them: " + blocks);
            }
            end += blocks.count(rank);
        }
    }

    private static long share(Span<?> span, int among, String argument) {
        if (among == 1) {
            return span.count();
        }
        if (span.count() % among != 0) {
            throw Checks.span(
                    ErrorClass.COUNT,
                    argument,
                    span,
                    "does not divide among " + among + " ranks; slice it, or pass Blocks");
        }
        return span.count() / among;
    }

    private static void checkRoom(@Nullable Span<?> span, long count, String argument) {
        if (span != null && span.count() < count) {
            throw Checks.span(ErrorClass.COUNT, argument, span, "is too short; it needs " + count + " elements");
        }
    }

    private static Span<?> needed(@Nullable Span<?> span, String argument) {
        if (span == null) {
            throw new Failure(ErrorClass.BUFFER, "the span '" + argument + "' is null, but this rank needs it");
        }
        return span;
    }

    private String sendName() {
        return oneSpan ? "data" : "send";
    }

    private String receiveName() {
        return oneSpan ? "data" : "receive";
    }
}
