package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.FileHandle;
import org.backplane.mpi.spi.Forthcoming;
import org.backplane.mpi.spi.Neighbourhood;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Comm}. */
final class NativeContext implements Context {
    final Library library;
    final long handle;
    AtomicLong ledger = new AtomicLong();

    private final int rank;
    private final int size;
    private final int remoteSize;
    private final List<NativeChannel> channels = new ArrayList<>(1);
    private final boolean mixesTraffic;
    private @Nullable NativeContext aside;
    private boolean kept;
    private volatile Neighbourhood neighbourhood = Neighbourhood.NONE;
    private volatile boolean repeatedNeighbour;

    NativeContext(Library library, long handle) {
        Functions c = library.c;
        this.library = library;
        this.handle = handle;
        this.rank = library.askInt(result -> c.MPI_Comm_rank(handle, result));
        this.size = library.askInt(result -> c.MPI_Comm_size(handle, result));
        this.remoteSize = library.askInt(result -> c.MPI_Comm_test_inter(handle, result)) == 0
                ? 0
                : library.askInt(result -> c.MPI_Comm_remote_size(handle, result));
        this.mixesTraffic = isAlone() && library.quirks.contains(Quirk.MIXES_LONE_TRAFFIC);
    }

    /** Takes charge of a communicator that the library has just made. */
    static NativeContext adopt(Library library, long handle) {
        // Not every library passes the handler on through every constructor.
        library.check(library.c.MPI_Comm_set_errhandler(handle, library.value(Constant.MPI_ERRORS_RETURN)));
        NativeContext context = new NativeContext(library, handle);
        library.roster.enrol(context);
        return context;
    }

    /** Makes {@link #free()} leave the library's communicator as it is. */
    synchronized void keep() {
        kept = true;
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int remoteSize() {
        return remoteSize;
    }

    @Override
    public AtomicLong ledger() {
        return ledger;
    }

    @Override
    public void setNeighbourhood(Neighbourhood neighbourhood) {
        this.neighbourhood = neighbourhood;
        int[] sources = IntStream.range(0, neighbourhood.sources())
                .map(neighbourhood::source)
                .filter(source -> source != Mpi.NO_RANK)
                .toArray();
        this.repeatedNeighbour = Arrays.stream(sources).distinct().count() < sources.length;
    }

    /** Whether one rank is the source of several blocks. */
    boolean hasRepeatedNeighbour() {
        return repeatedNeighbour;
    }

    Neighbourhood neighbourhood() {
        return neighbourhood;
    }

    int degree() {
        return Math.max(neighbourhood.sources(), neighbourhood.destinations());
    }

    /** The number of blocks on one side of a call, which is 1 if that side is whole. */
    int blocks(Collective kind, boolean sent) {
        return kind.blocks(sent, size, remoteSize > 0 ? remoteSize : size, neighbourhood);
    }

    /** The most blocks of one count that any rank's side of a call can have. */
    int mostBlocks(Collective kind) {
        if (kind.varies()) {
            return 1;
        }
        return kind.flow() == Collective.Flow.AMONG_NEIGHBOURS
                ? Math.max(1, degree())
                : kind.blocks(size, Math.max(size, remoteSize));
    }

    /**
     * Whether the library crashes on a message from this rank that ends within an element of the receive's datatype.
     * MPICH 4 does on a communicator of one rank, and Intel MPI with the datatypes of {@link SpillingReceives}.
     */
    boolean crashesOnPartOfAnElement() {
        return library.spills || (isAlone() && library.quirks.contains(Quirk.SLEEPS_WHEN_ALONE));
    }

    /** Whether this rank has no peer but itself. */
    boolean isAlone() {
        return size == 1 && remoteSize == 0;
    }

    /** Whether {@link Quirk#MIXES_LONE_TRAFFIC} applies. */
    boolean mixesTraffic() {
        return mixesTraffic;
    }

    /** The communicator for a collective call. Only one that moves blocks sends anything to its own rank. */
    long handleFor(Collective kind) {
        return mixesTraffic && (kind.sendsBlocks() || kind.receivesBlocks()) ? aside().handle : handle;
    }

    private synchronized NativeContext aside() {
        if (aside == null) {
            // On one rank the blocking form makes no progress, and so would wait for good behind an unfinished call.
            // But only that form says why it fails.
            NativeStructure structure = new NativeStructure(this);
            Forthcoming started = structure.startDuplicate();
            aside = Poller.await(library, started.transfer()).failure() == null
                    ? (NativeContext) started.context().get()
                    : Objects.requireNonNull(structure.duplicate());
        }
        return aside;
    }

    @Override
    public synchronized Channel openChannel() {
        NativeChannel channel = new NativeChannel(this);
        channels.add(channel);
        return isAlone() && library.quirks.contains(Quirk.SLEEPS_WHEN_ALONE) ? new PollingChannel(channel) : channel;
    }

    @Override
    public void checkHints(Map<String, String> hints) {
        Info.of(library, hints).close();
    }

    @Override
    public FileHandle open(Path path, Set<FileMode> modes, Map<String, String> hints) {
        return NativeFile.open(this, path, modes, hints);
    }

    /** A library would give the number of a freed communicator to a new one, and its messages with it. */
    @Override
    public void abandon() {
        keep();
        free();
    }

    @Override
    public synchronized void free() {
        channels.forEach(NativeChannel::dispose);
        if (aside != null) {
            aside.free();
        }
        library.roster.forget(this);
        if (!kept
                && handle != library.value(Constant.MPI_COMM_WORLD)
                && handle != library.value(Constant.MPI_COMM_SELF)) {
            // Whoever happens to end the last call frees the communicator, and could do nothing about an error.
            library.withHandle(handle, library.c::MPI_Comm_free);
        }
    }
}
