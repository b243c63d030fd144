package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** Messages between two ranks. */
final class NativeChannel extends CollectiveChannel {
    // Where the results of a call go in the block.
    private static final int RESULT = 0;
    private static final int MESSAGE = Long.BYTES;
    private static final int STATUS = 2 * Long.BYTES;

    private final long comm;
    private final Operand sent;
    private final Operand received;
    private final LargeType sendTypes;
    private final LargeType receiveTypes;
    private final ReceiveFunctions receiver;

    /** Whether receives are not told the type of their elements; see {@link NativeContext#crashesOnPartOfAnElement}. */
    private final boolean bytewise;

    private final Block block;
    private final ByteBuffer results;
    private final long result;
    private final long status;

    /** The operand of the next request that needs one. A send that completes at once leaves it here. */
    private @Nullable Operand spare;

    NativeChannel(NativeContext context) {
        super(context);
        this.comm = context.handle;
        this.sent = new Operand(library.access);
        this.received = new Operand(library.access);
        this.sendTypes = new LargeType(library);
        this.receiveTypes = new LargeType(library);
        this.receiver = library.spills ? new SpillingReceives(library) : c;
        this.bytewise = context.crashesOnPartOfAnElement();
        this.block = library.access.borrow(STATUS + library.status.bytes());
        this.results = block.buffer();
        this.result = block.address() + RESULT;
        this.status = block.address() + STATUS;
    }

    @Override
    public void send(Span<?> data, int destination, int tag, SendMode mode) {
        int count = LargeType.count(data);
        long type = sendTypes.of(data);
        try {
            long from = sent.lendMessage(data, true, true, library);
            count = sent.count(count);
            type = sent.type(type);
            library.check(
                    mode == SendMode.SYNCHRONOUS
                            ? c.MPI_Ssend(from, count, type, destination, tag, comm)
                            : mode == SendMode.READY
                                    ? c.MPI_Rsend(from, count, type, destination, tag, comm)
                                    : c.MPI_Send(from, count, type, destination, tag, comm));
        } finally {
            sent.end(data);
        }
    }

    @Override
    public void receive(Span<?> data, int source, int tag, Envelope arrived) {
        int count = receiveCount(data);
        long type = receiveType(data);
        try {
            long to = received.lendMessage(data, false, true, library);
            count = received.count(count);
            type = received.type(type);
            library.check(receiver.MPI_Recv(to, count, type, library.rank(source), library.tag(tag), comm, status));
            deliver(data, source, arrived);
        } finally {
            received.end(data);
        }
    }

    @Override
    public void sendReceive(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag, Envelope arrived) {
        int sendCount = LargeType.count(send);
        if (send == receive && (library.spills || library.cutsPairs(send) || sendCount != send.count())) {
            Operand.withCopy(
                    library.access,
                    send,
                    copy -> sendReceive(copy, destination, sendTag, receive, source, receiveTag, arrived));
            return;
        }
        int receiveCount = receiveCount(receive);
        long sendType = sendTypes.of(send);
        long receiveType = receiveType(receive);
        int toRank = library.rank(destination);
        int fromRank = library.rank(source);
        int tag = library.tag(receiveTag);
        try {
            boolean apart = !send.mayOverlap(receive);
            long to = received.lendMessage(receive, send == receive, apart, library);
            if (send == receive) {
                library.check(
                        c.MPI_Sendrecv_replace(to, sendCount, sendType, toRank, sendTag, fromRank, tag, comm, status));
            } else {
                long from = sent.lendMessage(send, true, apart, library);
                if (!send.isSelection() && !receive.isSelection()) {
                    Operand.checkApart(from, send.bytes(), to, receive.bytes());
                }
                library.check(receiver.MPI_Sendrecv(
                        from,
                        sent.count(sendCount),
                        sent.type(sendType),
                        toRank,
                        sendTag,
                        to,
                        received.count(receiveCount),
                        received.type(receiveType),
                        fromRank,
                        tag,
                        comm,
                        status));
            }
            deliver(receive, source, arrived);
        } finally {
            sent.end(send);
            received.end(receive);
        }
    }

    @Override
    public boolean probe(int source, int tag, boolean wait, Envelope found) {
        library.check(
                wait
                        ? c.MPI_Probe(library.rank(source), library.tag(tag), comm, status)
                        : c.MPI_Iprobe(library.rank(source), library.tag(tag), comm, result, status));
        if (!wait && results.getInt(RESULT) == 0) {
            return false;
        }
        library.describe(results, STATUS, found);
        return true;
    }

    @Override
    public @Nullable Match match(int source, int tag, boolean wait, Envelope found) {
        long message = block.address() + MESSAGE;
        library.check(
                wait
                        ? c.MPI_Mprobe(library.rank(source), library.tag(tag), comm, message, status)
                        : c.MPI_Improbe(library.rank(source), library.tag(tag), comm, result, message, status));
        if (!wait && results.getInt(RESULT) == 0) {
            return null;
        }
        library.describe(results, STATUS, found);
        return new NativeMatch(Library.getHandle(results, MESSAGE, library.handleBytes));
    }

    @Override
    public Transfer startSend(Span<?> data, int destination, int tag, SendMode mode, @Nullable Transfer spent) {
        return start(data, LargeType.count(data), sendTypes.of(data), destination, tag, mode, spent);
    }

    @Override
    public Transfer startReceive(Span<?> data, int source, int tag, @Nullable Transfer spent) {
        return start(data, receiveCount(data), receiveType(data), library.rank(source), library.tag(tag), null, spent);
    }

    @Override
    public Transfer startReceive(Match message, Span<?> data) {
        Operand operand = new Operand(library.access);
        try {
            long to = operand.lend(data, data.count(), false, library.devices);
            library.check(startReceive(message, data, to, result));
            return new NativeTransfer(Library.getHandle(results, RESULT, library.handleBytes), data, operand, true);
        } catch (Failure refusal) {
            operand.end(data);
            operand.dispose();
            throw refusal;
        }
    }

    @Override
    public Transfer startDiscard(Match message, long bytes) {
        return new BlockTransfer(
                library,
                bytes,
                (room, request) -> startReceive(
                        message, Span.of(room, ElementType.BYTE).slice(0, bytes), room.address(), request));
    }

    @Override
    public Structure structure() {
        return new NativeStructure(context);
    }

    @Override
    void dispose() {
        super.dispose();
        sent.dispose();
        received.dispose();
        sendTypes.dispose();
        receiveTypes.dispose();
        block.giveBack();
        if (spare != null) {
            spare.dispose();
        }
        if (receiver instanceof SpillingReceives spilling) {
            spilling.dispose();
        }
    }

    private int receiveCount(Span<?> data) {
        return LargeType.count(takesBytes(data) ? data.bytes() : data.count());
    }

    private long receiveType(Span<?> data) {
        return takesBytes(data) ? receiveTypes.ofBytes(data.bytes()) : receiveTypes.of(data);
    }

    private boolean takesBytes(Span<?> data) {
        return bytewise && !BytewisePair.hasGap(data.type());
    }

    private void deliver(Span<?> data, int source, Envelope arrived) {
        if (source == Mpi.NO_RANK) {
            arrived.describe(Mpi.NO_RANK, Mpi.ANY_TAG, 0);
        } else {
            library.describe(results, STATUS, arrived);
            library.checkFits(data, arrived);
            received.arrived(data, arrived);
        }
    }

    private int startReceive(Match message, Span<?> data, long to, long request) {
        Library.putHandle(results, MESSAGE, library.handleBytes, ((NativeMatch) message).handle());
        return c.MPI_Imrecv(to, LargeType.count(data), receiveTypes.of(data), block.address() + MESSAGE, request);
    }

    /** Starts a send, or without a mode a receive. */
    private Transfer start(
            Span<?> data, int count, long type, int peer, int tag, @Nullable SendMode mode, @Nullable Transfer spent) {
        boolean receives = mode == null;
        long address = library.access.address(data);
        Operand operand = address == 0 ? operand(spent) : null;
        boolean started = false;
        try {
            if (operand != null) {
                address = operand.lendMessage(data, !receives, !(receives && bytewise), library);
                count = operand.count(count);
                type = operand.type(type);
            }
            library.check(
                    mode == null
                            ? receiver.MPI_Irecv(address, count, type, peer, tag, comm, result)
                            : startSend(address, count, type, peer, tag, mode));
            long request = Library.getHandle(results, RESULT, library.handleBytes);
            if (!receives && request == library.completedSend) {
                return Transfer.SENT;
            }
            started = true;
            if (operand != null && operand == spare) {
                spare = null;
            }
            if (spent instanceof NativeTransfer again) {
                again.renew(request, data, operand);
                return again;
            }
            return new NativeTransfer(request, data, operand, receives);
        } finally {
            if (!started && operand != null) {
                operand.end(data);
                if (operand != spare) {
                    operand.dispose();
                }
            }
        }
    }

    private Operand operand(@Nullable Transfer spent) {
        Operand own = spent instanceof NativeTransfer again ? again.operand() : null;
        if (own != null) {
            return own;
        }
        Operand operand = spare;
        if (operand == null) {
            operand = new Operand(library.access);
            spare = operand;
        }
        return operand;
    }

    private int startSend(long from, int count, long type, int destination, int tag, SendMode mode) {
        if (mode == SendMode.SYNCHRONOUS) {
            return c.MPI_Issend(from, count, type, destination, tag, comm, result);
        }
        return mode == SendMode.READY
                ? c.MPI_Irsend(from, count, type, destination, tag, comm, result)
                : c.MPI_Isend(from, count, type, destination, tag, comm, result);
    }

    private record NativeMatch(long handle) implements Match {}
}
