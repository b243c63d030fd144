package org.backplane.mpi.libmpi;

import org.backplane.memory.host.Block;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Scratch;

/** A {@link Scratch} for the pointer arguments of a call that is not on the path of a message, with MPI's handles. */
final class Arguments extends Scratch {
    private final int handleBytes;

    Arguments(HostAccess access, int handleBytes) {
        super(access);
        this.handleBytes = handleBytes;
    }

    /** Zeroed bytes for C to fill. */
    long room(int bytes) {
        return zeros(bytes);
    }

    long handle(long value) {
        Block block = block(handleBytes);
        Library.putHandle(block.buffer(), 0, handleBytes, value);
        return block.address();
    }

    int[] intsAt(long address, int count) {
        int[] values = new int[count];
        view(address, count * Integer.BYTES).asIntBuffer().get(values);
        return values;
    }

    int intAt(long address) {
        return view(address, Integer.BYTES).getInt(0);
    }

    long pointerAt(long address) {
        return view(address, Long.BYTES).getLong(0);
    }

    long handleAt(long address) {
        return Library.getHandle(view(address, handleBytes), 0, handleBytes);
    }
}
