package mpi;

import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Calls;
import org.backplane.mpi.compat.Groups;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/** What a {@link Comm} holds. The classes between the two each add one kind of call. */
abstract class CommHandle {
    Errhandler handler = Errhandler.FATAL;
    private @Nullable Calls blocking;
    private @Nullable Duplication<?> coming;

    /** Makes this the handle of a communicator, or null. */
    final void bind(@Nullable AnyCommunicator communicator) {
        blocking = communicator == null ? null : new Calls(communicator, false);
        coming = null;
    }

    final void expect(Duplication<?> duplication) {
        coming = duplication;
    }

    final boolean isBound() {
        return blocking != null || coming != null;
    }

    final AnyCommunicator api() {
        return blocking().all();
    }

    final Communicator group() {
        return Groups.single(api());
    }

    final Calls blocking() {
        Calls calls = blocking;
        return calls != null ? calls : awaited();
    }

    final Calls async() {
        return new Calls(api(), true);
    }

    final Request request(org.backplane.mpi.@Nullable Request started) {
        return new Request(new Pending(started), Request.NO_DATA, handler);
    }

    static int rank(int rank) {
        return MPI.WILDCARDS.toRank(rank);
    }

    static int tag(int tag) {
        return MPI.WILDCARDS.toTag(tag);
    }

    private Calls awaited() {
        // Before Init and after Finalize, that is the thing to tell.
        MPI.BINDING.mpi();
        bind(Refusal.ifNull(coming, ErrorClass.COMMUNICATOR, "communicator").communicator());
        return blocking();
    }
}
