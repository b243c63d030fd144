package org.backplane.mpi.local;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Memory that starts on a cache line, which no Java object can promise, so that ranks share only what they mean to. */
final class Lines {
    /** How far apart words that different threads write are kept. Processors fetch lines of 64 bytes in pairs. */
    static final int APART = 128;

    static final VarHandle INT = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    static final VarHandle LONG = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** A slot is a header and then data, whose first bytes so travel in the header's line. */
    static final int HEADER = 32;

    static final int SLOT = 9 * APART;
    static final int ROOM = SLOT - HEADER;

    private Lines() {}

    /** Allocates a multiple of {@link #APART} zeroed bytes. */
    static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes + APART).alignedSlice(APART).order(ByteOrder.nativeOrder());
    }
}
