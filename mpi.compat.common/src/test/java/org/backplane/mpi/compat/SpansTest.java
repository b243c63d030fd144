package org.backplane.mpi.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.spi.BufferMemory;
import org.junit.jupiter.api.Test;

class SpansTest {
    private static final Type INT = Type.of(ElementType.INT);

    @Test
    void aDirectBufferHasItsAddressFromItsSecondUse() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(16);
        // A collection in the midst of the calls would empty the table.
        System.gc();
        Span<Object> first = INT.span(buffer, 8, 2);
        ((BufferMemory) first.memory()).address(direct -> 4096);
        Span<Object> second = INT.span(buffer, 8, 2);
        Span<Object> third = INT.span(buffer, 8, 2);

        assertThat(first.address()).isZero();
        assertThat(second.address()).isEqualTo(4096 + 8);
        assertThat(third).isSameAs(second);
    }

    @Test
    void viewsOfABufferAreKnownToOverlapAfterTheTableHasBeenEmptied() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(16).position(4).limit(8);
        Span<Object> receive = INT.span(buffer, 0, 3);
        System.gc();

        assertThat(INT.span(buffer, 8, 2).overlaps(receive)).isTrue();
        assertThat(INT.span(buffer, 12, 1).overlaps(receive)).isFalse();
    }

    @Test
    void aReadOnlyBufferGivesAReadOnlySpan() {
        assertThat(INT.span(ByteBuffer.allocateDirect(4).asReadOnlyBuffer(), 0, 1)
                        .isReadOnly())
                .isTrue();
    }
}
