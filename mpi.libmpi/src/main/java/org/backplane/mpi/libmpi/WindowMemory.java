package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.List;
import org.backplane.ffi.Ffi;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.memory.spi.NativeMemory;
import org.jspecify.annotations.Nullable;

/** What has been allocated for a window, from the lowest byte that this rank can touch to the highest. */
final class WindowMemory implements Backing {
    private final Extents extents;
    private final long[] addresses;
    private final Mapping mapping;
    private final @Nullable Block own;

    /** An address is 0 for a rank whose memory is out of reach. {@code own} is null if the memory is the library's. */
    WindowMemory(Library library, long[] addresses, Extents extents, @Nullable Block own) {
        long low = Long.MAX_VALUE;
        long high = 0;
        for (int rank = 0; rank < addresses.length; rank++) {
            if (addresses[rank] != 0 && extents.bytes(rank) > 0) {
                low = Math.min(low, addresses[rank]);
                high = Math.max(high, addresses[rank] + extents.bytes(rank));
            }
        }
        low = Math.min(low, high);
        this.own = own;
        this.extents = extents;
        this.addresses = addresses;
        this.mapping = new Mapping(library.access.ffi(), low, high - low);
    }

    Span<Byte> of(int rank) {
        long bytes = addresses[rank] == 0 ? 0 : extents.bytes(rank);
        return Span.of(mapping, ElementType.BYTE).slice(bytes == 0 ? 0 : addresses[rank] - mapping.address(), bytes);
    }

    long address(int rank) {
        return addresses[rank];
    }

    boolean closeIfUnused() {
        return mapping.closeIfUnused();
    }

    @Override
    public void release() {
        if (own != null) {
            own.giveBack();
        }
    }

    @Override
    public List<Object> abandon() {
        mapping.close();
        return List.of();
    }

    /** Memory that goes with its window. */
    static final class Mapping extends NativeMemory {
        private final Ffi ffi;

        Mapping(Ffi ffi, long address, long bytes) {
            super(address, bytes);
            this.ffi = ffi;
        }

        @Override
        protected ByteBuffer view(long start, int bytes) {
            return ffi.view(start, bytes);
        }

        @Override
        protected void free() {
            // Freeing the window does.
        }

        @Override
        public String toString() {
            return "a window";
        }
    }
}
