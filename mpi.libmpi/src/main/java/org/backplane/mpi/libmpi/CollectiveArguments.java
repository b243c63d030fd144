package org.backplane.mpi.libmpi;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Collective.Flow;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * The C arguments of one collective call, and the memory behind them. They are lent, used, delivered and ended in one
 * way for every kind and form, and can then serve another call.
 */
final class CollectiveArguments {
    /** A reduction of more elements than an {@code int} counts goes in pieces of about this size. */
    private static final int PIECE_BYTES = 1 << 30;

    final Table sendTable;
    final Table receiveTable;

    Collective kind = Collective.BARRIER;
    long from;
    long to;
    int out;
    int in;
    long type;
    long op;
    int root;

    private final NativeContext context;
    private final Library library;
    private final long inPlace;
    private final Operand sent;
    private final Operand received;
    private final Operands allSent;
    private final Operands allReceived;
    private final LargeType large;
    private final @Nullable Detours detours;
    private @Nullable Operator operator;

    /** The elements that are lent on each side. */
    private long reads;

    private long writes;

    /** The elements of a reduction that follow this piece, and the size of each. */
    private long left;

    private int width;

    CollectiveArguments(NativeContext context) {
        this.context = context;
        this.library = context.library;
        this.inPlace = library.value(Constant.MPI_IN_PLACE);
        this.sent = new Operand(library.access);
        this.received = new Operand(library.access);
        this.allSent = new Operands(library.access);
        this.allReceived = new Operands(library.access);
        this.large = new LargeType(library);
        this.sendTable = new Table(library);
        this.receiveTable = new Table(library);
        this.detours = Detours.of(context);
    }

    /** Takes the arguments of {@link Channel#collective}. Even if it fails, {@link #end} must follow. */
    void lend(
            Collective asked,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction reduction,
            int rootRank) {
        if (kind != asked) {
            kind = asked;
        }
        root = library.rank(rootRank);
        reads = sendBlocks != null ? sendBlocks.extent() : sendCount * context.blocks(asked, true);
        writes = receiveBlocks != null ? receiveBlocks.extent() : receiveCount * context.blocks(asked, false);
        out = (int) sendCount;
        in = (int) receiveCount;
        left = 0;
        sendTable.write(sendBlocks);
        receiveTable.write(receiveBlocks);
        Span<?> either = send != null ? send : receive;
        if (either == null) {
            // A rank without data must still name a type, and a reduction that suits it.
            type = library.type(WireType.INT);
            op = library.op(Op.SUM);
            from = 0;
            to = 0;
            return;
        }
        type = reduction == null ? library.type(either) : reduce(either, reduction);
        // Libraries multiply counts in an int, and all ranks must refuse alike, whichever side they have.
        long most = Math.max(sendBlocks == null ? sendCount : 0, receiveBlocks == null ? receiveCount : 0)
                * context.mostBlocks(asked);
        if (most > Integer.MAX_VALUE) {
            takeLarge(either, most);
        }
        lendSpans(send, receive, either.type().bytes());
        if (detours != null) {
            detours.take(this, either);
        }
    }

    void lend(Step step) {
        lend(
                step.kind(),
                step.send(),
                step.sendCount(),
                step.sendBlocks(),
                step.receive(),
                step.receiveCount(),
                step.receiveBlocks(),
                step.op(),
                step.root());
        if (kind.isListed()) {
            boolean wide = kind.flow() == Flow.AMONG_NEIGHBOURS;
            from = sendTable.write(step.sends(), allSent.lend(step.sends()), wide, context.degree());
            to = receiveTable.write(step.receives(), allReceived.lend(step.receives()), wide, context.degree());
        } else if (detours != null) {
            detours.takeWithoutBlocking(this, step);
        }
    }

    /** The one buffer of a broadcast. */
    long either() {
        return from != 0 ? from : to;
    }

    boolean isInPieces() {
        return left > 0;
    }

    /** Moves on to the next piece of a reduction, and returns false if there is none. */
    boolean nextPiece() {
        if (left == 0) {
            return false;
        }
        long done = (long) out * width;
        from += from == 0 || from == inPlace ? 0 : done;
        to += to == 0 ? 0 : done;
        out = (int) Math.min(out, left);
        left -= out;
        return true;
    }

    /** Brings the copies that C has up to date, for another run. */
    void refill(Step step) {
        Span<?> send = step.send();
        Span<?> receive = step.receive();
        if (send != null && send == receive) {
            received.refill(send, Math.max(reads, writes));
        } else {
            if (send != null) {
                sent.refill(send, reads);
            }
            if (receive != null && mayFallShort(step.kind())) {
                received.refill(receive, writes);
            }
        }
        if (detours != null && send != null) {
            detours.refill(send);
        }
        allSent.refill(step.sends());
        allReceived.refill(step.receives());
    }

    /** For a call that reads its result's span first. */
    void fillResult(Span<?> receive) {
        received.refill(receive, writes);
    }

    /** Makes the result visible, after the call has succeeded. */
    void deliver(@Nullable Span<?> receive, @Nullable Blocks blocks) {
        if (operator != null) {
            operator.check();
        }
        if (receive == null || receive.address() != 0 || to == inPlace) {
            return;
        }
        if (blocks == null) {
            received.written(receive, 0, writes);
            return;
        }
        for (int rank = 0; rank < blocks.size(); rank++) {
            if (blocks.count(rank) > 0) {
                received.written(receive, blocks.offset(rank), blocks.count(rank));
            }
        }
    }

    void deliver(Step step) {
        deliver(step.receive(), step.receiveBlocks());
        allReceived.written(step.receives());
    }

    void end(@Nullable Span<?> send, @Nullable Span<?> receive) {
        if (send != null) {
            sent.end(send);
        }
        if (receive != null) {
            received.end(receive);
        }
        if (operator != null) {
            operator.giveBack();
            operator = null;
        }
        if (detours != null) {
            detours.end();
        }
    }

    void end(Step step) {
        end(step.send(), step.receive());
        allSent.end(step.sends());
        allReceived.end(step.receives());
    }

    /** Gives back the working memory of arguments that have ended. They can still be used again. */
    void dispose() {
        sent.dispose();
        received.dispose();
        allSent.dispose();
        allReceived.dispose();
        sendTable.dispose();
        receiveTable.dispose();
        large.dispose();
    }

    /** Sets the operation, and gives the datatype that goes with it. */
    private long reduce(Span<?> data, Reduction reduction) {
        if (!(reduction instanceof UserReduction<?> own)) {
            op = library.op((Op) reduction);
            return library.type(data, (Op) reduction);
        }
        Operator borrowed = library.operators.borrow(own);
        operator = borrowed;
        op = borrowed.handle();
        // The library's own buffers may end where the last element's padding would begin.
        return BytewisePair.hasGap(data.type()) ? library.datatypes.opaque(data.type()) : library.type(data);
    }

    private void takeLarge(Span<?> data, long count) {
        if (kind == Collective.BROADCAST) {
            type = large.of(data);
            out = 1;
            return;
        }
        // Across two groups, the ranks that have no part in a rooted call could not tell how many pieces there are.
        boolean whole =
                kind.reduces() && !kind.sendsBlocks() && (kind != Collective.REDUCE || context.remoteSize() == 0);
        if (!whole) {
            throw Library.tooMany(count);
        }
        width = data.type().bytes();
        out = Math.max(1, PIECE_BYTES / width);
        left = count - out;
    }

    private void lendSpans(@Nullable Span<?> send, @Nullable Span<?> receive, int bytes) {
        if (send != null && send == receive) {
            long address = received.lend(send, Math.max(reads, writes), true);
            from = kind.flow() == Flow.FROM_ROOT ? address : inPlace;
            to = kind.flow() == Flow.FROM_ROOT ? inPlace : address;
        } else {
            from = send == null ? 0 : sent.lend(send, reads, true);
            to = receive == null ? 0 : received.lend(receive, writes, mayFallShort(kind));
            Operand.checkApart(from, send == null ? 0 : reads * bytes, to, receive == null ? 0 : writes * bytes);
        }
    }

    /**
     * Whether a rank can be sent less than it expects, with no error on any rank. MPI does not say how much arrived, so
     * a copy must then start from the span's own contents.
     */
    private static boolean mayFallShort(Collective kind) {
        return !kind.reduces() && (kind.varies() || kind.flow() != Flow.AMONG_ALL);
    }
}
