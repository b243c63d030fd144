package org.backplane.mpi.core;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Collective.Flow;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/**
 * Turns the arguments of any collective call into the one form that providers take: it drops what this rank has no use
 * for, works out the counts, and checks the spans against them. Each lane has one, which it reuses.
 */
final class CollectiveCall {
    private final Link link;
    private final Lane lane;

    /** Whether the user gave one span, which is then passed for both sides. */
    private boolean oneSpan;

    private boolean sends;
    private boolean receives;

    /** The number of blocks on a side that is divided. */
    private int sendParts;

    private int receiveParts;
    private long sendCount;
    private long receiveCount;

    CollectiveCall(Link link, Lane lane) {
        this.link = link;
        this.lane = lane;
    }

    /** One empty span may serve as both, and must not look like a call in place. */
    static @Nullable Span<?> distinct(@Nullable Span<?> send, @Nullable Span<?> receive) {
        return receive == send && receive != null ? receive.slice(0, receive.count()) : receive;
    }

    /** Makes a blocking call. */
    void run(
            AbstractCommunicator owner,
            Collective kind,
            boolean oneSpan,
            @Nullable Span<?> givenSend,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> givenReceive,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        check(owner, kind, oneSpan, givenSend, sendBlocks, givenReceive, receiveBlocks, op, root);
        Span<?> send = sends ? givenSend : null;
        Span<?> receive = receives ? givenReceive : null;
        Span<?> second = receive == send ? null : receive;
        lane.join(owner, kind.verb(), Observations.root(kind, root), send, receive);
        Checks.retain(send, sendName(), second, receiveName());
        lane.collectives++;
        try {
            lane.channel()
                    .collective(
                            kind,
                            send,
                            sendCount,
                            hasSendBlocks(kind) ? sendBlocks : null,
                            receive,
                            receiveCount,
                            hasReceiveBlocks(kind) ? receiveBlocks : null,
                            op,
                            root);
        } finally {
            Checks.release(send);
            Checks.release(second);
        }
    }

    /** Describes a call that is to be started. */
    Step step(
            AbstractCommunicator owner,
            Collective kind,
            boolean oneSpan,
            @Nullable Span<?> send,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        boolean scans = kind == Collective.SCAN || kind == Collective.EXCLUSIVE_SCAN;
        if (link.inter && (scans || (oneSpan && kind != Collective.BARRIER && kind != Collective.BROADCAST))) {
            throw new Failure(ErrorClass.COMMUNICATOR, "this form is legal only within one group; merge the two first");
        }
        check(owner, kind, oneSpan, send, sendBlocks, receive, receiveBlocks, op, root);
        return Step.of(
                kind,
                sends ? send : null,
                sendCount,
                hasSendBlocks(kind) ? sendBlocks : null,
                receives ? receive : null,
                receiveCount,
                hasReceiveBlocks(kind) ? receiveBlocks : null,
                op,
                root);
    }

    private void check(
            AbstractCommunicator owner,
            Collective kind,
            boolean oneSpan,
            @Nullable Span<?> givenSend,
            @Nullable Blocks givenSendBlocks,
            @Nullable Span<?> givenReceive,
            @Nullable Blocks givenReceiveBlocks,
            @Nullable Reduction op,
            int root) {
        this.oneSpan = oneSpan;
        if (kind.flow() == Flow.AMONG_NEIGHBOURS) {
            sendParts = owner.neighbourhood(lane).destinations();
            receiveParts = owner.neighbourhood(lane).sources();
        } else {
            sendParts = kind.blocks(link.size, link.peers);
            receiveParts = sendParts;
        }
        if (kind.flow() == Flow.FROM_ROOT || kind.flow() == Flow.TO_ROOT) {
            Checks.root(link, root);
        }
        sends = sends(kind, root);
        receives = receives(kind, root);
        Span<?> send = sends ? needed(givenSend, sendName()) : null;
        Span<?> receive = receives ? needed(givenReceive, receiveName()) : null;
        if (kind.reduces()) {
            Checks.reduction(op, send != null ? send : receive);
        }
        checkPair(kind, send, receive);
        if (kind.varies()) {
            Blocks sendBlocks =
                    send != null && kind.sendsBlocks() ? blocks(givenSendBlocks, sendParts, send, sendName()) : null;
            Blocks receiveBlocks = receive != null && kind.receivesBlocks()
                    ? blocks(givenReceiveBlocks, receiveParts, receive, receiveName())
                    : null;
            countVarying(kind, send, sendBlocks, receive, receiveBlocks);
            if (kind.flow() == Flow.AMONG_NEIGHBOURS && receiveBlocks != null) {
                checkLoops(owner.neighbourhood(lane), sendBlocks, receiveBlocks);
            }
        } else {
            countEven(kind, send, receive);
        }
    }

    private boolean hasSendBlocks(Collective kind) {
        return sends && kind.varies() && kind.sendsBlocks();
    }

    private boolean hasReceiveBlocks(Collective kind) {
        return receives && kind.varies() && kind.receivesBlocks();
    }

    private boolean sends(Collective kind, int root) {
        Flow flow = kind.flow();
        return flow == Flow.AMONG_ALL
                || flow == Flow.AMONG_NEIGHBOURS
                || (flow == Flow.FROM_ROOT ? isRoot(root) : flow == Flow.TO_ROOT && root >= 0);
    }

    private boolean receives(Collective kind, int root) {
        Flow flow = kind.flow();
        if (flow == Flow.AMONG_ALL || flow == Flow.AMONG_NEIGHBOURS) {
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
        int out = kind.sendsBlocks() ? sendParts : 1;
        int in = kind.receivesBlocks() ? receiveParts : 1;
        // The side that holds this rank's own data sets the count; in place, that is the side that is divided.
        boolean receiveLeads =
                send == null || out == 0 || (oneSpan ? kind.receivesBlocks() : kind == Collective.SCATTER);
        if (receive != null && receiveLeads) {
            sendCount = share(receive, in, receiveName());
        } else {
            sendCount = send == null ? 0 : share(send, out, sendName());
        }
        receiveCount =
                receive != null && link.inter && kind.receivesBlocks() ? share(receive, in, receiveName()) : sendCount;
        checkRoom(send, sendCount * out, sendName());
        checkRoom(receive, receiveCount * in, receiveName());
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
        if (send == null
                || receive == null
                || ((link.inter || kind.flow() == Flow.AMONG_NEIGHBOURS) && !kind.reduces())) {
            return;
        }
        // This rank is its own peer, so its two sides must agree.
        long sent = sendBlocks == null ? sendCount : sendBlocks.count(link.rank);
        long received = receiveBlocks == null ? receiveCount : receiveBlocks.count(link.rank);
        if (oneSpan || kind.reduces()) {
            sendCount = sendBlocks == null ? received : sent;
            receiveCount = sendCount;
            checkRoom(receive, receiveCount, receiveName());
        } else {
            checkOwn(sent, received);
        }
    }

    private void checkLoops(Neighbourhood near, @Nullable Blocks sendBlocks, Blocks receiveBlocks) {
        for (int taken = 0; taken < near.sources(); taken++) {
            int given = near.ownBlock(link.rank, taken);
            if (given >= 0) {
                checkOwn(sendBlocks == null ? sendCount : sendBlocks.count(given), receiveBlocks.count(taken));
            }
        }
    }

    private static void checkOwn(long sent, long received) {
        if (sent != received) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "by its spans 'send' and 'receive' and their blocks, this rank would give itself " + sent
                            + " elements and take " + received + "; make the two equal");
        }
    }

    private static Blocks blocks(@Nullable Blocks blocks, int parts, Span<?> span, String argument) {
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
        if (among <= 1) {
            // A rank that has no neighbours moves nothing, but a library may skip a call with a count of 0.
            return among == 0 ? 1 : span.count();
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
