package org.backplane.mpi.libmpi;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Plan;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** The collective half of a channel. */
abstract class CollectiveChannel implements Channel {
    final NativeContext context;
    final Library library;
    final Functions c;

    private final CollectiveArguments call;

    /** Left by a call that did not block, on whichever thread saw it end, for the next. They hold no memory. */
    volatile @Nullable CollectiveArguments spareArguments;

    CollectiveChannel(NativeContext context) {
        this.context = context;
        this.library = context.library;
        this.c = library.c;

        this.call = new CollectiveArguments(context);
    }

    @Override
    public final void collective(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        if (library.twins.matter(kind, context, true)) {
            collective(Step.of(kind, send, sendCount, sendBlocks, receive, receiveCount, receiveBlocks, op, root));
            return;
        }
        try {
            call.lend(kind, send, sendCount, sendBlocks, receive, receiveCount, receiveBlocks, op, root);
            do {
                library.check(Dispatch.blocking(c, call, context.handleFor(call.kind)));
            } while (call.nextPiece());
            call.deliver(receive, receiveBlocks);
        } finally {
            call.end(send, receive);
        }
    }

    @Override
    public final void collective(Step asked) {
        Step step = library.twins.straighten(asked, context, true);
        try {
            call.lend(step);
            library.check(Dispatch.blocking(c, call, context.handleFor(call.kind)));
            call.deliver(step);
        } finally {
            call.end(step);
        }
    }

    @Override
    public final Transfer start(Step step, @Nullable Transfer spent) {
        CollectiveTransfer transfer = spent instanceof CollectiveTransfer again ? again : new CollectiveTransfer(this);
        transfer.start(this, library.twins.straighten(step, context, false));
        return transfer;
    }

    @Override
    public final @Nullable Plan prepare(Step step) {
        if (!library.prepares) {
            return null;
        }
        CollectiveTransfer plan = new CollectiveTransfer(this);
        return plan.prepare(library.twins.straighten(step, context, false)) ? plan : null;
    }

    @Override
    public final void reduce(Span<?> earlier, Span<?> later, Reduction op) {
        try {
            call.lend(Collective.ALL_REDUCE, earlier, earlier.count(), null, later, later.count(), null, op, 0);
            call.fillResult(later);
            do {
                library.check(c.MPI_Reduce_local(call.from, call.to, call.out, call.type, call.op));
            } while (call.nextPiece());
            call.deliver(later, null);
        } finally {
            call.end(earlier, later);
        }
    }

    /** Arguments for a call that does not block. */
    final CollectiveArguments takeArguments() {
        CollectiveArguments spare = spareArguments;
        spareArguments = null;
        return spare != null ? spare : new CollectiveArguments(context);
    }

    void dispose() {
        call.dispose();
    }
}
