package org.backplane.mpi.libmpi;

import org.backplane.ffi.Callback;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Combining;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * An {@code MPI_Op} that calls Java. The library tells its function nothing about the call, so each call that is under
 * way has an operator of its own, which also keeps what the function throws.
 */
final class Operator {
    private static final int PIECE_BYTES = 1 << 30;

    private final Library library;
    private final boolean commutative;
    private final Callback callback;
    private final long handle;
    private final ViewCache views;
    private volatile @Nullable UserReduction<?> reduction;
    private volatile @Nullable Failure failure;

    Operator(Library library, boolean commutative) {
        this.library = library;
        this.commutative = commutative;
        this.views = new ViewCache(library.access.ffi());
        this.callback = library.access.ffi().callback(ReductionFunctions.UserFunction.class, this::apply);
        try {
            this.handle =
                    library.askHandle(made -> library.c.MPI_Op_create(callback.address(), commutative ? 1 : 0, made));
        } catch (Failure refusal) {
            callback.close();
            throw refusal;
        }
    }

    long handle() {
        return handle;
    }

    void serve(UserReduction<?> next) {
        reduction = next;
    }

    /** Throws what the function has thrown since this was last called. */
    void check() {
        Failure thrown = failure;
        if (thrown != null) {
            failure = null;
            throw thrown;
        }
    }

    void giveBack() {
        reduction = null;
        failure = null;
        library.operators.give(this, commutative);
    }

    void free() {
        library.withHandle(handle, library.c::MPI_Op_free);
        callback.close();
    }

    private void apply(long earlier, long later, long count, long type) {
        UserReduction<?> serving = reduction;
        if (serving == null || failure != null) {
            return;
        }
        int width = serving.type().bytes();
        int most = Math.max(1, PIECE_BYTES / width) * width;
        try {
            long bytes = (long) views.view(count, Integer.BYTES).getInt(0) * width;
            for (long at = 0; at < bytes; at += most) {
                int piece = (int) Math.min(most, bytes - at);
                Combining.run(serving, views.view(earlier + at, piece), views.view(later + at, piece));
            }
        } catch (Failure thrown) {
            failure = thrown;
        } catch (RuntimeException | Error e) {
            failure = new Failure(ErrorClass.OP, serving + " could not be called: " + e, e);
        }
    }
}
