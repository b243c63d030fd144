package org.backplane.it.misuse;

import static org.backplane.conformance.Expectations.expect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Memory of every kind for the calls' spans. That on the host lies between margins which no call may change. */
final class Stock {
    static final int MOST_ELEMENTS = 5000;

    private static final int PLACES = 3;
    private static final int PART = MOST_ELEMENTS * Long.BYTES;
    private static final int MARGIN = 256;
    private static final int BYTES = PLACES * PART + 2 * MARGIN;

    private final Random random;
    private final List<Span<Byte>> host = new ArrayList<>();
    private final List<AutoCloseable> owned = new ArrayList<>();
    private final Span<Byte> onDevice;
    private final byte[] pattern = new byte[MARGIN];

    Stock(Random random, Allocator allocator, Device device) {
        this.random = random;
        Arrays.fill(pattern, (byte) 0x5a);
        Allocation<Byte> allocation = allocator.allocate(ElementType.BYTE, BYTES);
        Allocation<Byte> locked = device.allocatePageLocked(ElementType.BYTE, BYTES);
        DeviceAllocation<Byte> deviceMemory = device.allocate(ElementType.BYTE, BYTES);
        owned.addAll(List.of(allocation, locked, deviceMemory));
        onDevice = deviceMemory.span();
        host.addAll(List.of(
                Span.of(new byte[BYTES]),
                Span.of(ByteBuffer.allocateDirect(BYTES).order(ByteOrder.nativeOrder())),
                Span.of(ByteBuffer.allocateDirect(BYTES + 1).position(1).order(ByteOrder.nativeOrder())),
                allocation.span(),
                locked.span()));
        host.forEach(memory -> margins(memory).forEach(Span.of(pattern)::copyTo));
    }

    /** A span that may overlap an earlier one. */
    <T> Span<T> span(ElementType<T> type, int count, boolean wantsDevice) {
        if (!wantsDevice && random.nextInt(5) == 0) {
            return Span.allocate(type, count);
        }
        Span<Byte> memory = wantsDevice ? onDevice : host.get(random.nextInt(host.size()));
        long bytes = (long) count * type.bytes();
        int place = random.nextInt(PLACES);
        return memory.slice(place == 0 ? BYTES - MARGIN - bytes : MARGIN + (place - 1L) * PART, bytes)
                .as(type);
    }

    /** Checks the margins, except in page-locked memory that a reset has taken. */
    void verify(boolean wasReset) {
        for (Span<Byte> memory : host.subList(0, host.size() - (wasReset ? 1 : 0))) {
            for (Span<Byte> margin : margins(memory)) {
                byte[] found = new byte[MARGIN];
                margin.copyTo(Span.of(found));
                expect(Arrays.equals(found, pattern), "no call has written outside its span, in " + memory);
            }
        }
    }

    List<AutoCloseable> owned() {
        return owned;
    }

    private static List<Span<Byte>> margins(Span<Byte> memory) {
        return List.of(memory.slice(0, MARGIN), memory.slice(BYTES - MARGIN, MARGIN));
    }
}
