package org.backplane.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.backplane.memory.spi.NativeMemory;
import org.junit.jupiter.api.Test;

class SpanTest {
    private static final ByteOrder NATIVE = ByteOrder.nativeOrder();
    private static final ByteOrder FOREIGN =
            NATIVE == ByteOrder.BIG_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    private static final int LENGTH = 40;

    @Test
    void viewsEveryKindOfArray() {
        assertView(Span.of(new boolean[] {false, true}), ElementType.BOOLEAN, true, false);
        assertView(Span.of(new byte[] {0, -1}), ElementType.BYTE, (byte) -1, Byte.MIN_VALUE);
        assertView(Span.of(new char[] {0, 'é'}), ElementType.CHAR, 'é', Character.MAX_VALUE);
        assertView(Span.of(new short[] {0, -2}), ElementType.SHORT, (short) -2, Short.MIN_VALUE);
        assertView(Span.of(new int[] {0, -3}), ElementType.INT, -3, Integer.MIN_VALUE);
        assertView(Span.of(new long[] {0, -4}), ElementType.LONG, -4L, Long.MIN_VALUE);
        assertView(Span.of(new float[] {0, 0.1f}), ElementType.FLOAT, 0.1f, Float.MIN_VALUE);
        assertView(Span.of(new double[] {0, 0.1}), ElementType.DOUBLE, 0.1, Double.MIN_VALUE);
    }

    @Test
    void viewsEveryKindOfBuffer() {
        assertView(Span.of(direct(2).put(1, (byte) 1)), ElementType.BYTE, (byte) 1, (byte) 2);
        assertView(Span.of(direct(4).asCharBuffer().put(1, 'a')), ElementType.CHAR, 'a', 'b');
        assertView(Span.of(direct(4).asShortBuffer().put(1, (short) 1)), ElementType.SHORT, (short) 1, (short) 2);
        assertView(Span.of(direct(8).asIntBuffer().put(1, 1)), ElementType.INT, 1, 2);
        assertView(Span.of(direct(16).asLongBuffer().put(1, 1)), ElementType.LONG, 1L, 2L);
        assertView(Span.of(direct(8).asFloatBuffer().put(1, 1)), ElementType.FLOAT, 1f, 2f);
        assertView(Span.of(direct(16).asDoubleBuffer().put(1, 1)), ElementType.DOUBLE, 1.0, 2.0);
    }

    @Test
    void staysWhereTheBufferWasAndLeavesItsPositionAlone() {
        for (IntBuffer buffer :
                List.of(IntBuffer.allocate(9).slice(3, 6), direct(24).asIntBuffer())) {
            Span<Integer> span = Span.of(buffer.position(2).limit(5));
            buffer.position(0).limit(1);
            Span.of(new int[] {7, 8, 9}).copyTo(span);
            assertThat(List.of(buffer.position(), buffer.limit())).containsExactly(0, 1);
            int[] all = new int[6];
            buffer.clear().get(all);
            assertThat(all).containsExactly(0, 0, 7, 8, 9, 0);
        }
    }

    @Test
    void refusesToChangeWhatIsReadOnly() {
        for (Span<Integer> span : List.of(
                Span.of(new int[2]).asReadOnly().slice(1, 1),
                Span.of(IntBuffer.allocate(1).asReadOnlyBuffer()),
                Span.of(direct(4).asReadOnlyBuffer().order(NATIVE)).as(ElementType.INT))) {
            assertThat(span.isReadOnly()).isTrue();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> span.set(0, 1))
                    .withMessageContaining("read-only");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Span.of(new int[] {1}).copyTo(span))
                    .withMessageContaining("read-only");
            assertThat(span.get(0)).isZero();
        }
    }

    @Test
    void refusesAForeignByteOrderForAnythingButBytes() {
        ByteBuffer foreign = ByteBuffer.allocate(8).order(FOREIGN);
        assertThat(Span.of(foreign).count()).isEqualTo(8);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.of(foreign.asLongBuffer()))
                .withMessageContaining("byte order");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.of(foreign).slice(0, 4).asReadOnly().as(ElementType.INT))
                .withMessageContaining("byte order");
    }

    @Test
    void changesTypeWithoutCuttingElements() {
        assertThat(Span.of(new double[] {1.5}).as(ElementType.LONG).get(0)).isEqualTo(Double.doubleToLongBits(1.5));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.of(new double[1]).as(ElementType.BYTE))
                .withMessageContaining("double");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.of(new boolean[4]).as(ElementType.INT))
                .withMessageContaining("boolean");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Span.of(new byte[7]).as(ElementType.INT))
                .withMessageContaining("7 bytes");
    }

    @Test
    void refusesIndexesOutsideItself() {
        Span<Long> span = Span.of(new long[10]).slice(2, 4);
        for (long[] slice : new long[][] {{-1, 1}, {0, -1}, {0, 5}, {5, 0}, {1, Long.MAX_VALUE}, {Long.MAX_VALUE, 2}}) {
            assertThatIndexOutOfBoundsException().isThrownBy(() -> span.slice(slice[0], slice[1]));
        }
        for (long index : new long[] {-1, 4, 1L << 32, 1L << 61}) {
            assertThatIndexOutOfBoundsException()
                    .isThrownBy(() -> span.get(index))
                    .withMessageContaining("index " + index);
            assertThatIndexOutOfBoundsException().isThrownBy(() -> span.set(index, 1L));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> span.copyTo(span.slice(0, 3)))
                .withMessageContaining("3 long elements");
    }

    @Test
    void refusesCountsThatNoArrayHolds() {
        for (long count : new long[] {-1, Integer.MAX_VALUE, 1L << 32}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Span.allocate(ElementType.INT, count))
                    .withMessageContaining("Allocator");
        }
    }

    @Test
    void closedMemoryIsFreedOnceByItsLastUser() {
        Borrowed memory = new Borrowed(direct(8));
        Span<Integer> span = Span.of(memory, ElementType.INT);
        assertThat(memory.retain()).isTrue();
        memory.close();
        assertThatIllegalStateException().isThrownBy(() -> span.get(0)).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> Span.of(new int[1]).copyTo(span));
        assertThat(memory.frees).isZero();
        memory.release();
        memory.close();
        assertThat(memory.frees).isOne();
    }

    @Property(seed = "1")
    void copiesBetweenAnyKindsAsArraycopyDoes(
            @ForAll Kind from, @ForAll Kind to, @ForAll("runs") Run source, @ForAll("runs") Run target) {
        long[] expected = ramp(100);
        int length = Math.min(source.length, target.length);
        System.arraycopy(ramp(1), source.start, expected, target.start, length);
        Span<Long> whole = to.holding(ramp(100));
        from.holding(ramp(1)).slice(source.start, length).copyTo(whole.slice(target.start, target.length));
        assertThat(contents(whole)).isEqualTo(expected);
    }

    @Property(seed = "2")
    void copiesWithinOneSpanAsArraycopyDoes(@ForAll Kind kind, @ForAll("runs") Run source, @ForAll("runs") Run target) {
        long[] expected = ramp(1);
        int length = Math.min(source.length, target.length);
        System.arraycopy(expected, source.start, expected, target.start, length);
        Span<Long> whole = kind.holding(ramp(1));
        whole.slice(source.start, length).copyTo(whole.slice(target.start, length));
        assertThat(contents(whole)).isEqualTo(expected);
    }

    @Property(seed = "3")
    void slicesOverlapWhenTheyShareAnElement(@ForAll Kind kind, @ForAll("runs") Run one, @ForAll("runs") Run other) {
        Span<Long> whole = kind.holding(ramp(1));
        Span<Long> slice = whole.slice(one.start, one.length);
        assertThat(slice.overlaps(whole.slice(other.start, other.length)))
                .isEqualTo(one.elements().intersects(other.elements()));
        assertThat(slice.overlaps(kind.holding(ramp(1)))).isFalse();
    }

    @Provide
    Arbitrary<Run> runs() {
        return Arbitraries.integers()
                .between(0, LENGTH)
                .flatMap(start ->
                        Arbitraries.integers().between(0, LENGTH - start).map(length -> new Run(start, length)));
    }

    private static <T> void assertView(Span<T> span, ElementType<T> type, T second, T replacement) {
        assertThat(span.type()).isSameAs(type);
        assertThat(span.count()).isEqualTo(2);
        assertThat(span.bytes()).isEqualTo(2L * type.bytes());
        assertThat(span.get(1)).isEqualTo(second);
        span.slice(1, 1).set(0, replacement);
        Span<T> copy = Span.allocate(type, 3);
        span.copyTo(copy);
        assertThat(copy.get(1)).isEqualTo(replacement);
        assertThat(copy.get(0)).isEqualTo(copy.get(2));
    }

    private static ByteBuffer direct(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(NATIVE);
    }

    private static long[] ramp(long first) {
        return LongStream.range(first, first + LENGTH)
                .map(value -> value * 0x0102_0304_0506_0708L)
                .toArray();
    }

    private static long[] contents(Span<Long> span) {
        return LongStream.range(0, span.count()).map(span::get).toArray();
    }

    record Run(int start, int length) {
        BitSet elements() {
            BitSet elements = new BitSet();
            elements.set(start, start + length);
            return elements;
        }
    }

    enum Kind {
        ARRAY,
        INT_ARRAY,
        MISALIGNED_BYTE_ARRAY,
        HEAP_VIEW,
        DIRECT_VIEW,
        MISALIGNED_DIRECT_BYTES,
        NATIVE_MEMORY;

        Span<Long> holding(long[] values) {
            int bytes = values.length * Long.BYTES;
            Span<?> raw = switch (this) {
                case ARRAY -> Span.of(new long[values.length]);
                case INT_ARRAY -> Span.of(new int[2 * values.length + 1]).slice(1, 2L * values.length);
                case MISALIGNED_BYTE_ARRAY -> Span.of(new byte[bytes + 3]).slice(3, bytes);
                case HEAP_VIEW ->
                    Span.of(ByteBuffer.allocate(bytes).order(NATIVE).asLongBuffer());
                case DIRECT_VIEW -> Span.of(direct(bytes).asDoubleBuffer());
                case MISALIGNED_DIRECT_BYTES -> Span.of(direct(bytes + 5).position(5));
                case NATIVE_MEMORY -> Span.of(new Borrowed(direct(bytes)), ElementType.BYTE);
            };
            Span<Long> span = raw.as(ElementType.LONG);
            IntStream.range(0, values.length).forEach(i -> span.set(i, values[i]));
            return span;
        }
    }

    /** Native memory that is really a buffer's, whose addresses are the buffer's indexes. */
    private static final class Borrowed extends NativeMemory {
        private final ByteBuffer buffer;
        private int frees;

        Borrowed(ByteBuffer buffer) {
            super(0, buffer.capacity());
            this.buffer = buffer;
        }

        @Override
        protected ByteBuffer view(long start, int bytes) {
            return buffer.slice((int) start, bytes).order(NATIVE);
        }

        @Override
        protected void free() {
            frees++;
        }
    }
}
