package org.backplane.memory.host;

import java.nio.Buffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.backplane.ffi.ArrayPinning;
import org.backplane.ffi.Ffi;
import org.backplane.memory.Span;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.NativeMemory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/**
 * The service through which providers hand spans to C, and get working memory. It is thread-safe, and keeps working for
 * calls that are under way when it is withdrawn.
 */
@Component(service = HostAccess.class, immediate = true)
public final class HostAccess implements AutoCloseable {
    /** Setting pinning up takes a good part of a second, so a program that moves less than this does without. */
    private static final long COPY_BEFORE_PINNING = 16 << 20;

    private final Ffi ffi;
    private final BlockPool pool;
    private final ToLongFunction<Buffer> locate;
    private final AtomicLong pinnable = new AtomicLong();

    @Activate
    public HostAccess(@Reference(policyOption = ReferencePolicyOption.GREEDY) Ffi ffi) {
        this.ffi = ffi;
        this.pool = new BlockPool(ffi);
        this.locate = ffi::address;
    }

    /** The way of calling C that this service uses. */
    public Ffi ffi() {
        return ffi;
    }

    /**
     * The address of a span that C can use as it is, valid while the span's memory is retained.
     *
     * @return 0 for a span that needs a {@link Loan}: it can move, or is on a device, or is empty, or is not aligned
     *     for its type
     */
    public long address(Span<?> span) {
        return span.address() != 0 ? span.address() : span.addressIn(address(span.memory()));
    }

    /**
     * Borrows at least {@code bytes} bytes.
     *
     * @throws OutOfMemoryError if the system refuses them
     */
    public Block borrow(long bytes) {
        return pool.take(bytes);
    }

    /** The working memory that is kept for reuse. It is at most 1 GiB, and is freed within seconds of its last use. */
    public long idleBytes() {
        return pool.idleBytes();
    }

    @Deactivate
    @Override
    public void close() {
        pool.close();
    }

    /** The address of the first byte, or 0 if the host has none that stays. */
    long address(Memory memory) {
        return memory instanceof NativeMemory fixed
                ? fixed.address()
                : memory instanceof BufferMemory buffer ? buffer.address(locate) : 0;
    }

    /** The way to pin an array of which {@code bytes} are wanted, if there is one and it is worth having by now. */
    @Nullable
    ArrayPinning pinning(long bytes) {
        if (pinnable.get() < COPY_BEFORE_PINNING && pinnable.addAndGet(bytes) < COPY_BEFORE_PINNING) {
            return null;
        }
        return ffi.pinning().orElse(null);
    }
}
