package org.backplane.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.BiFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.junit.jupiter.api.Test;

class IndexedTest {
    @Property(seed = "1", tries = 200)
    void isLaidOutAsAStructOfTheValueAndAnInt(@ForAll long whole, @ForAll double real, @ForAll int index) {
        assertLayout(Indexed.SHORT, new Indexed<>((short) whole, index), 8, ByteBuffer::getShort);
        assertLayout(Indexed.INT, new Indexed<>((int) whole, index), 8, ByteBuffer::getInt);
        assertLayout(Indexed.LONG, new Indexed<>(whole, index), 16, ByteBuffer::getLong);
        assertLayout(Indexed.FLOAT, new Indexed<>((float) real, index), 8, ByteBuffer::getFloat);
        assertLayout(Indexed.DOUBLE, new Indexed<>(real, index), 16, ByteBuffer::getDouble);
    }

    @Test
    void viewsPairsInAnIntArray() {
        assertThat(Span.of(new int[] {1, 2, 3, 4}).as(Indexed.INT).get(1)).isEqualTo(new Indexed<>(3, 4));
    }

    private static <N extends Number> void assertLayout(
            ElementType<Indexed<N>> type, Indexed<N> indexed, int bytes, BiFunction<ByteBuffer, Integer, N> value) {
        ByteBuffer memory = ByteBuffer.allocate(2 * bytes).order(ByteOrder.nativeOrder());
        Span<Indexed<N>> span = Span.of(memory).as(type);
        span.set(1, indexed);
        assertThat(List.of(type.bytes(), type.alignment())).containsExactly(bytes, bytes / 2);
        assertThat(new Indexed<>(value.apply(memory, bytes), memory.getInt(bytes + bytes / 2)))
                .isEqualTo(indexed)
                .isEqualTo(span.get(1));
    }
}
