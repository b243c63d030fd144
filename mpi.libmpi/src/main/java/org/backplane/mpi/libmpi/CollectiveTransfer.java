package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Plan;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** A collective call that does not block: one that has been started, or a library's persistent one. */
final class CollectiveTransfer extends NativeTransfer implements Plan {
    private final NativeContext context;
    private final Library library;
    private CollectiveArguments arguments;

    /** Takes the arguments back when the first call ends. A transfer that is started again keeps its own. */
    private @Nullable CollectiveChannel lender;

    /** The requests of a reduction's later pieces. */
    private final Deque<Long> pieces = new ArrayDeque<>(0);

    /** Where the library takes and gives a request. */
    private @Nullable Block slot;

    private @Nullable Step step;
    private @Nullable Failure firstFailure;
    private boolean persistent;
    private boolean returned;

    /** Whether the library has reported an error for the persistent request, which it may then have freed. */
    private boolean broken;

    CollectiveTransfer(CollectiveChannel channel) {
        this.context = channel.context;
        this.library = context.library;
        this.arguments = channel.takeArguments();
        this.lender = channel;
    }

    /** Starts a call, when the last one is complete. */
    void start(CollectiveChannel channel, Step next) {
        if (returned) {
            arguments = channel.takeArguments();
            returned = false;
        }
        reopen();
        step = next;
        boolean started = false;
        try {
            arguments.lend(next);
            library.check(
                    Dispatch.nonBlocking(library.c, arguments, context.handleFor(arguments.kind), slot().address()));
            handle = request();
            started = true;
        } finally {
            if (!started) {
                end();
                complete(false);
            }
        }
        while (firstFailure == null && arguments.nextPiece()) {
            int code = Dispatch.nonBlocking(library.c, arguments, context.handleFor(arguments.kind), slot().address());
            if (code == 0) {
                pieces.add(request());
            } else {
                firstFailure = library.failure(code);
            }
        }
    }

    /** Has the library prepare a call, and returns false if it would take several. */
    boolean prepare(Step next) {
        step = next;
        try {
            arguments.lend(next);
            if (!arguments.isInPieces()) {
                long noInfo = library.value(Constant.MPI_INFO_NULL);
                library.check(Dispatch.persistent(
                        library.c, arguments, context.handleFor(arguments.kind), noInfo, slot().address()));
                handle = request();
                persistent = true;
            }
            return persistent;
        } finally {
            complete(false);
            if (!persistent) {
                end();
            }
        }
    }

    @Override
    public Transfer start() {
        if (broken) {
            throw new Failure(ErrorClass.REQUEST, "the library has failed an earlier run; prepare the operation again");
        }
        arguments.refill(Objects.requireNonNull(step));
        library.check(library.c.MPI_Start(slot().address()));
        reopen();
        return this;
    }

    @Override
    public void free() {
        if (!broken) {
            library.c.MPI_Request_free(slot().address());
        }
        end();
    }

    @Override
    void finish(Library own, ByteBuffer statuses, int at, boolean withdrawn) {
        conclude();
    }

    @Override
    void finish(Failure failure) {
        firstFailure = firstFailure == null ? failure : firstFailure;
        broken = true;
        conclude();
    }

    /** The standard forbids freeing the request of a collective call that is under way. */
    @Override
    void abandon(Library own, Residence residence) {
        Step pending = Objects.requireNonNull(step);
        Stream.of(Stream.of(pending.send(), pending.receive()), pending.sends().stream(), pending.receives().stream())
                .<Span<?>>flatMap(spans -> spans)
                .filter(Objects::nonNull)
                .forEach(span -> residence.keep(span.memory().base()));
    }

    private void conclude() {
        if (!pieces.isEmpty()) {
            handle = pieces.remove();
            return;
        }
        Failure failure = firstFailure;
        firstFailure = null;
        try {
            if (failure == null) {
                arguments.deliver(Objects.requireNonNull(step));
            }
        } catch (Failure undelivered) {
            failure = undelivered;
        }
        if (!persistent) {
            end();
        }
        if (failure == null) {
            complete(false);
        } else {
            fail(failure);
        }
    }

    private void end() {
        arguments.end(Objects.requireNonNull(step));
        arguments.dispose();
        if (lender != null) {
            lender.spareArguments = arguments;
            lender = null;
            returned = true;
        }
        step = null;
        if (slot != null) {
            slot.giveBack();
            slot = null;
        }
    }

    private Block slot() {
        if (slot == null) {
            slot = library.access.borrow(Long.BYTES);
        }
        return slot;
    }

    private long request() {
        return Library.getHandle(slot().buffer(), 0, library.handleBytes);
    }
}
