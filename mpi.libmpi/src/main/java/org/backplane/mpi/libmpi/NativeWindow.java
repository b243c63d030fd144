package org.backplane.mpi.libmpi;

import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongToIntFunction;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Passage;
import org.backplane.mpi.spi.Reach;
import org.backplane.mpi.spi.WindowHandle;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Win}. */
final class NativeWindow implements WindowHandle {
    /** A probe that finds a message at once makes no progress. */
    private static final int RARE_TAG = 32749;

    final Library library;
    final long win;
    final int rank;
    final Extents extents;
    final Backing backing;
    final Verbs verbs;

    private final NativeWindowMaker.Made made;
    private final Functions c;
    private final @Nullable Invitations invitations;

    /** One for each epoch that has been open at the same time. */
    private final List<Staging> stagings = new ArrayList<>(1);

    private final List<NativePassage> open = new ArrayList<>(1);
    private volatile boolean posted;
    private final Deque<Staging> spare = new ArrayDeque<>(1);

    /** Whether this rank is in an exposure or between fences, when operations of ended epochs may be on their way. */
    volatile boolean exposed;

    NativeWindow(NativeContext context, NativeWindowMaker.Made made, Extents extents, Backing backing) {
        this.library = context.library;
        this.c = library.c;
        this.made = made;
        this.win = made.win();
        this.verbs = new Verbs(library, made, context.rank(), extents);
        this.rank = context.rank();
        this.extents = extents;
        this.backing = backing;
        this.invitations = library.quirks.contains(Quirk.COUNTS_POSTS)
                ? new Invitations(Objects.requireNonNull(made.own()))
                : null;
    }

    @Override
    public long bytes(int target) {
        return extents.bytes(target);
    }

    @Override
    public int alignment(int target) {
        return (int) extents.address(target);
    }

    @Override
    public Span<Byte> memory(int owner) {
        return ((WindowMemory) backing).of(owner);
    }

    @Override
    public boolean closeMemory() {
        return !(backing instanceof WindowMemory memory) || memory.closeIfUnused();
    }

    @Override
    public long attach(Span<?> memory) {
        return ((Attachments) backing).attach(memory, !exposed);
    }

    @Override
    public void detach(long address) {
        ((Attachments) backing).detach(address, !exposed);
    }

    @Override
    public Passage fenced() {
        exposed = true;
        return new NativePassage(this, NativePassage.Kind.FENCE, ALL);
    }

    @Override
    public Passage start(int[] targets, Set<Assertion> assertions) {
        if (invitations != null && !assertions.contains(Assertion.NO_CHECK)) {
            invitations.await(targets);
        }
        among(targets, group -> c.MPI_Win_start(group, pairingBits(assertions), win));
        return new NativePassage(this, NativePassage.Kind.START, ALL);
    }

    @Override
    public Passage lock(int target, LockMode mode, Set<Assertion> assertions) {
        int kind = library.intValue(mode == LockMode.SHARED ? Constant.MPI_LOCK_SHARED : Constant.MPI_LOCK_EXCLUSIVE);
        library.check(
                target == ALL
                        ? c.MPI_Win_lock_all(bits(assertions), win)
                        : c.MPI_Win_lock(kind, target, bits(assertions), win));
        NativePassage passage = new NativePassage(this, NativePassage.Kind.LOCK, target);
        if (target == ALL || target == rank) {
            try {
                backing.reconcile();
            } catch (Failure failure) {
                passage.end();
                throw failure;
            }
        }
        return passage;
    }

    @Override
    public void post(int[] origins, Set<Assertion> assertions) {
        backing.reconcile();
        exposed = true;
        among(origins, group -> c.MPI_Win_post(group, pairingBits(assertions), win));
        posted = true;
        if (invitations != null && !assertions.contains(Assertion.NO_CHECK)) {
            invitations.send(origins);
        }
    }

    @Override
    public boolean endExposure(boolean wait) {
        if (wait) {
            library.check(c.MPI_Win_wait(win));
        } else if (library.askInt(flag -> c.MPI_Win_test(win, flag)) == 0) {
            return false;
        }
        exposed = false;
        posted = false;
        backing.reconcile();
        return true;
    }

    /**
     * Every library here has one copy of a window, for which {@code MPI_Win_sync} is a memory barrier, but refuses that
     * call outside a lock. The probe lets a rank that polls its own memory serve the writes that it is waiting for.
     */
    @Override
    public void sync() {
        try (Arguments arguments = library.arguments()) {
            long status = arguments.room(library.status.bytes());
            long world = library.value(Constant.MPI_COMM_WORLD);
            library.askInt(flag -> c.MPI_Iprobe(library.rank(Mpi.ANY_SOURCE), RARE_TAG, world, flag, status));
        }
        VarHandle.fullFence();
        backing.reconcile();
        VarHandle.fullFence();
    }

    @Override
    public Map<String, String> hints() {
        return Info.read(library, made -> c.MPI_Win_get_info(win, made));
    }

    @Override
    public void setHints(Map<String, String> hints) {
        try (Info info = Info.made(library, hints)) {
            library.check(c.MPI_Win_set_info(win, info.handle()));
        }
    }

    @Override
    public void setName(String name) {
        try (Arguments arguments = library.arguments()) {
            library.check(c.MPI_Win_set_name(win, arguments.text(name)));
        }
    }

    @Override
    public void free() {
        int code = made.free(library);
        if (code != 0) {
            keep(backing.abandon());
            throw library.failure(code);
        }
        try {
            backing.reconcile();
        } finally {
            stagings.forEach(Staging::dispose);
            backing.release();
        }
    }

    @Override
    public synchronized void abandon() {
        List<Object> kept = new ArrayList<>(backing.abandon());
        stagings.forEach(staging -> kept.addAll(staging.abandon()));
        keep(kept);
        if (library.quirks.contains(Quirk.WANTS_WINDOWS_FREED)) {
            LastCalls last = new LastCalls(library, win);
            open.forEach(passage -> last.endAccess(passage.kind, passage.locked));
            last.free(made.time(), posted);
        }
    }

    /** Whether a span may share bytes with the target of an operation, on which MPICH ends the job. */
    boolean mayOverlap(Span<?> span, Reach reach) {
        long base = backing instanceof WindowMemory memory ? memory.address(reach.target) : 0;
        if (reach.target == rank) {
            base = extents.address(rank);
        } else if (base == 0) {
            return false;
        }
        long address = library.access.address(span);
        if (address == 0) {
            return extents.anyIndirect();
        }
        Layout<?> layout = reach.layout;
        long first = base + reach.displacement + (layout == null ? 0 : layout.trueLowerBound());
        return address < first + (layout == null ? span.bytes() : layout.trueExtent())
                && first < address + span.bytes();
    }

    /** Keeps memory that the library may still touch reachable for good. */
    void keep(List<Object> memory) {
        if (!memory.isEmpty()) {
            Residence.of(library.file).keep(memory);
        }
    }

    synchronized Staging begin(NativePassage passage) {
        open.add(passage);
        if (spare.isEmpty()) {
            Staging made = new Staging(library);
            stagings.add(made);
            return made;
        }
        return spare.pop();
    }

    synchronized void end(NativePassage passage, Staging staging) {
        open.remove(passage);
        spare.push(staging);
    }

    int bits(Set<Assertion> assertions) {
        int bits = 0;
        for (Assertion assertion : assertions) {
            bits |= library.intValue(
                    switch (assertion) {
                        case NO_CHECK -> Constant.MPI_MODE_NOCHECK;
                        case NO_STORE -> Constant.MPI_MODE_NOSTORE;
                        case NO_PUT -> Constant.MPI_MODE_NOPUT;
                        case NO_PRECEDE -> Constant.MPI_MODE_NOPRECEDE;
                        case NO_SUCCEED -> Constant.MPI_MODE_NOSUCCEED;
                    });
        }
        return bits;
    }

    private int pairingBits(Set<Assertion> assertions) {
        return bits(assertions) | (invitations == null ? 0 : library.intValue(Constant.MPI_MODE_NOCHECK));
    }

    /** Calls a function with the group of some of the window's ranks. */
    private void among(int[] ranks, LongToIntFunction function) {
        try (Arguments arguments = library.arguments();
                NativeStructure.NativeGroup whole = group(made -> c.MPI_Win_get_group(win, made));
                NativeStructure.NativeGroup part =
                        group(made -> c.MPI_Group_incl(whole.handle(), ranks.length, arguments.ints(ranks), made))) {
            library.check(function.applyAsInt(part.handle()));
        }
    }

    private NativeStructure.NativeGroup group(LongToIntFunction constructor) {
        return new NativeStructure.NativeGroup(library, library.askHandle(constructor));
    }
}
