package org.backplane.memory.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class HostMemoryTest {
    private static final Ffi FFI = new JnaFfi();

    private final Allocator allocator = new HeapAllocator(FFI);
    private final HostAccess access = new HostAccess(FFI);

    @AfterEach
    void close() {
        access.close();
    }

    @Test
    void allocationsAreZeroedAndAligned() {
        try (Allocation<Long> allocation = allocator.allocate(ElementType.LONG, 5)) {
            long[] contents = {1, 1, 1, 1, 1};
            allocation.span().copyTo(Span.of(contents));

            assertThat(contents).containsOnly(0);
            assertThat(access.address(allocation.span()) % 64).isZero();
        }
    }

    @Test
    void copiesCrossEveryGibibyteOfALargeAllocation() {
        try (Allocation<Byte> allocation = allocator.allocate(ElementType.BYTE, (4L << 30) + 64)) {
            for (long boundary = 1L << 30; boundary <= 4L << 30; boundary += 1L << 30) {
                Span<Long> across = allocation.span().slice(boundary - 11, 24).as(ElementType.LONG);
                long[] back = new long[3];
                Span.of(new long[] {-boundary, 0x0102030405060708L, boundary}).copyTo(across);
                across.copyTo(Span.of(back));

                assertThat(back).containsExactly(-boundary, 0x0102030405060708L, boundary);
                assertThat(allocation.buffer(boundary - 3, 8).getLong(0)).isEqualTo(0x0102030405060708L);
            }
            assertThatThrownBy(() -> allocation.buffer(0, Integer.MAX_VALUE)).hasMessageContaining("2 GiB");
        }
    }

    @Test
    void closingMakesSpansStaleButLeavesBuffersSafe() {
        // Large enough for the C library to unmap it, so that an early free would crash.
        Allocation<Double> allocation = allocator.allocate(ElementType.DOUBLE, 16 << 20);
        DoubleBuffer buffer = allocation.buffer(0, 1000).asDoubleBuffer();
        allocation.span().set(7, 2.5);

        allocation.close();
        allocation.close();
        System.gc();

        assertThat(buffer.get(7)).isEqualTo(2.5);
        assertThatThrownBy(() -> allocation.span().get(7)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> allocation.buffer(0, 1)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void impossibleSizesAreRefused() {
        assertThatThrownBy(() -> allocator.allocate(ElementType.INT, -1)).hasMessageContaining("negative");
        for (long count : List.of(1L << 52, (1L << 61) + 1, Long.MAX_VALUE)) {
            assertThatThrownBy(() -> allocator.allocate(ElementType.LONG, count))
                    .isInstanceOf(OutOfMemoryError.class)
                    .hasMessageContaining(count + " elements");
        }
    }

    @Test
    void aCopyChangesOnlyWhatWasWritten() {
        int[] array = {1, 2, 3, 4, 5};
        Span<Integer> span = Span.of(array).slice(1, 3);
        Loan loan = new Loan(access);

        ByteBuffer seenByC = FFI.view(loan.begin(span, span.bytes(), true), 12);
        assertThat(seenByC.getInt(8)).isEqualTo(4);
        seenByC.putInt(0, 20).putInt(4, 30).putInt(8, 40);
        loan.written(span, 4, 4);
        loan.end(span);
        loan.dispose();

        assertThat(array).containsExactly(1, 2, 30, 4, 5);
    }

    @Test
    void onlyAlignedNativeSpansGoToCAsTheyAre() {
        ByteBuffer direct = ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder());

        assertThat(access.address(Span.of(direct).slice(8, 8).as(ElementType.LONG)))
                .isEqualTo(FFI.address(direct) + 8);
        assertThat(access.address(Span.of(direct).slice(3, 8).as(ElementType.LONG)))
                .isZero();
        assertThat(access.address(Span.of(new long[1]))).isZero();
    }

    @Test
    @Timeout(30)
    void workingMemoryIsReusedBoundedAndGivenBack() {
        Block first = access.borrow(1000);
        first.giveBack();
        assertThat(access.borrow(1024)).isSameAs(first);

        Stream.generate(() -> access.borrow(300 << 20)).limit(5).toList().forEach(Block::giveBack);
        assertThat(access.idleBytes()).isPositive().isLessThanOrEqualTo(1L << 30);

        while (access.idleBytes() > 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(10_000_000);
        }
        assertThat(access.idleBytes()).isZero();
    }
}
