package org.backplane.benchmarks.loops;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import org.backplane.benchmarks.job.Baseline;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/**
 * What a binding with no checks and no layers holds: addresses and handles. Arrays are copied through the native
 * buffers, which stand for a pool that costs nothing.
 */
abstract class BareLoops extends JavaLoops {
    final long out;
    final long in;
    final long world;
    final long type;
    final long sum;
    final long noStatus;
    final long noStatuses;
    final long requests;
    final boolean copies;
    final double[] outArray;
    final double[] inArray;

    private final int requestBytes;

    /** Keeps the memory at {@link #requests} alive. */
    private final Memory requestMemory;

    BareLoops(Rig rig) {
        super(rig);
        Baseline header = rig.baseline();
        out = rig.out().address();
        in = rig.in().address();
        world = header.world();
        type = header.doubleType();
        sum = header.sum();
        noStatus = header.noStatus();
        noStatuses = header.noStatuses();
        requestBytes = header.requestBytes();
        requestMemory = new Memory((long) Operation.WINDOW * requestBytes);
        requests = Pointer.nativeValue(requestMemory);
        copies = rig.arrays();
        outArray = rig.out().array();
        inArray = rig.in().array();
    }

    /** Where one of the window's messages is in a buffer. */
    final long message(long buffer, int slot) {
        return buffer + (long) slot * count * Double.BYTES;
    }

    final long request(int slot) {
        return requests + (long) slot * requestBytes;
    }
}
