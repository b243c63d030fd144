package org.backplane.benchmarks.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import org.backplane.ffi.Ffi;

/** The baseline. The whole loop is in C, so Java's share is one call a batch. */
public final class CBench implements Bench {
    private final Ffi ffi;
    private final Functions c;
    private final int capacity;

    /** The functions of {@code gpu_loops.h}. */
    public interface Functions {
        int start(int index, long name, long kernel, long bytes);

        void launch(int iterations);

        void launchAndWait(int iterations);

        void chain(int iterations);

        void copies(int upload, int pageable, int bytes, int iterations);

        long sum();

        long host(int pageable);
    }

    CBench(Ffi ffi, Path library, Setup setup) {
        this.ffi = ffi;
        this.c = ffi.open(library.toString()).bind(Functions.class);
        this.capacity = setup.bytes();
        ByteBuffer name = text(setup.device().name());
        ByteBuffer kernel = text(setup.kernel());
        try {
            int status = ffi.preservingSignals(
                    () -> c.start(setup.device().index(), ffi.address(name), ffi.address(kernel), capacity));
            if (status != 0) {
                throw new IllegalStateException("the C loops cannot start: their library gave error " + status);
            }
        } finally {
            Reference.reachabilityFence(name);
            Reference.reachabilityFence(kernel);
        }
    }

    @Override
    public void launch(int iterations) {
        c.launch(iterations);
    }

    @Override
    public void launchAndWait(int iterations) {
        c.launchAndWait(iterations);
    }

    @Override
    public void chain(int iterations) {
        c.chain(iterations);
    }

    @Override
    public void upload(boolean array, int bytes, int iterations) {
        c.copies(1, array ? 1 : 0, bytes, iterations);
    }

    @Override
    public void download(boolean array, int bytes, int iterations) {
        c.copies(0, array ? 1 : 0, bytes, iterations);
    }

    @Override
    public long sum() {
        return c.sum();
    }

    @Override
    public LongBuffer host(boolean array) {
        return ffi.view(c.host(array ? 1 : 0), capacity).asLongBuffer();
    }

    private static ByteBuffer text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return ByteBuffer.allocateDirect(bytes.length + 1).put(0, bytes);
    }
}
