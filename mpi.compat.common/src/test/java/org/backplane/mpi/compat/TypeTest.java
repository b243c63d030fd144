package org.backplane.mpi.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Indexed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TypeTest {
    private static final Type INT = Type.of(ElementType.INT);

    @Test
    void aRepeatedCallMakesNoSpan() {
        int[] array = new int[8];
        assertThat(IntStream.range(0, 10_000)
                        .filter(call -> INT.span(array, 4, 2) == INT.span(array, 4, 2))
                        .count())
                .isGreaterThan(5_000);
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRememberedArrayIsCollected() {
        int[] array = new int[8];
        while (INT.span(array, 0, 8) != INT.span(array, 0, 8)) {
            Thread.onSpinWait();
        }
        WeakReference<int[]> reference = new WeakReference<>(array);
        array = null;
        while (reference.get() != null && !Thread.interrupted()) {
            System.gc();
        }
    }

    @Test
    void spansThatShareASlotAreToldApart() {
        int[][] arrays = new int[50][100];
        for (int pass = 1; pass <= 2; pass++) {
            for (int[] array : arrays) {
                for (int start = 0; start < 100; start++) {
                    Span<Object> span = INT.span(array, 4L * start, 100 - start);
                    assertThat(span.count()).isEqualTo(100 - start);
                    span.set(0, pass);
                }
                assertThat(array).containsOnly(pass);
            }
        }
    }

    @Test
    void aBufferCountsFromItsStartToItsCapacity() {
        IntBuffer buffer = IntBuffer.wrap(new int[] {1, 2, 3, 4})
                .position(1)
                .slice()
                .position(1)
                .limit(1);
        assertThat(INT.span(buffer, 0, 3).get(0)).isEqualTo(2);
        assertThat(buffer.limit()).isEqualTo(1);
    }

    @Test
    void aBufferThatDoesNotSuitIsRefused() {
        assertThatThrownBy(() -> INT.span(new int[2], 4, 2)).hasMessageContaining("does not fit");
        assertThatThrownBy(() -> INT.span(new int[2], -4, 1)).hasMessageContaining("does not fit");
        assertThatThrownBy(() -> INT.span(new float[2], 0, 1)).hasMessageContaining("make the two agree");
        assertThatThrownBy(() -> INT.span(new int[2][2], 0, 1)).hasMessageContaining("flat array");
        assertThatThrownBy(() -> INT.span(null, 0, 1)).hasMessageContaining("null");
        assertThatThrownBy(() -> INT.span(new int[2], 0, -1)).hasMessageContaining("0 or more");
        ByteOrder foreign =
                ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        assertThatThrownBy(() ->
                        INT.span(ByteBuffer.allocateDirect(8).order(foreign).asIntBuffer(), 0, 1))
                .hasMessageContaining("byte order");
    }

    @Test
    void elementsAreCountedWithinAnItem() {
        Type mixed = Type.struct(new int[] {2, 1}, new long[] {0, 8}, List.of(INT, Type.of(ElementType.DOUBLE)));
        assertThat(List.of(
                        mixed.elements(16), mixed.elements(24), mixed.elements(28), mixed.items(24), mixed.bytesOf(4)))
                .containsExactly(3L, 5L, -1L, -1L, 20L);
        Type pairs = Type.of(Indexed.DOUBLE).derive(pair -> pair.contiguous(2));
        assertThat(List.of(pairs.size(), pairs.elements(36), pairs.items(48))).containsExactly(24L, 6L, 2L);
    }
}
