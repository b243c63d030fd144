package org.backplane.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.backplane.memory.Layout.Field;
import org.backplane.memory.spi.Memory;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final Layout<Double> DOUBLE = Layout.of(ElementType.DOUBLE);

    @Property(seed = "1", tries = 2000)
    void hasTheBoundsOfItsTypeMap(@ForAll long seed) {
        TypeMap map = random(new Random(seed));
        Layout<?> layout = map.layout();
        int[] bytes = map.bytes();
        assertThat(new long[] {
                    layout.size(), layout.lowerBound(), layout.extent(), layout.trueLowerBound(), layout.trueExtent()
                })
                .containsExactly(bytes.length, map.lowerBound(), map.extent(), map.low(), map.high() - map.low());
        assertThat(layout.shape().isAscending())
                .isEqualTo(IntStream.range(1, bytes.length).allMatch(i -> bytes[i] > bytes[i - 1]));
        assertThat(layout).isEqualTo(random(new Random(seed)).layout());
    }

    @Property(seed = "2", tries = 2000)
    void packsAndUnpacksAnySliceInAnyMemory(@ForAll long seed) {
        Random random = new Random(seed);
        TypeMap map = random(random).at(random.nextBoolean() ? 8 : random.nextInt(9));
        Span<?> whole = memory(random, map.layout().type(), map.high());
        Span<?> plain = memory(random, map.layout().type(), map.layout().size());
        Span<?> all = whole.select(map.layout());
        int width = all.type().bytes();
        int start = random.nextBoolean() ? 0 : random.nextInt((int) all.count() + 1);
        Span<?> view = all.slice(start, random.nextInt(3) > 0 ? all.count() - start : (all.count() - start) / 2);
        int[] places = Arrays.copyOfRange(map.bytes(), start * width, start * width + (int) view.bytes());
        Span<?> target = plain.select(Layout.of(all.type()), view.count());

        byte[] before = contents(whole);
        byte[] expected = contents(plain);
        IntStream.range(0, places.length).forEach(i -> expected[i] = before[places[i]]);
        copy(view, target);
        assertThat(contents(plain)).isEqualTo(expected);

        if (IntStream.of(places).distinct().count() == places.length) {
            byte[] fresh = scramble(random, plain);
            IntStream.range(0, places.length).forEach(i -> before[places[i]] = fresh[i]);
            copy(target, view);
            assertThat(contents(whole)).isEqualTo(before);
        }
    }

    @Property(seed = "3", tries = 2000)
    void knowsWhichSelectionsOverlapAndCopiesBetweenThem(@ForAll long seed) {
        Random random = new Random(seed);
        TypeMap first = random(random).at(random.nextInt(40));
        TypeMap second = (random.nextBoolean() ? first : random(random)).at(random.nextInt(40));
        byte[] array = new byte[(int) Math.max(first.high(), second.high())];
        random.nextBytes(array);
        Span<Byte> from = Span.of(array).select(first.layout()).as(ElementType.BYTE);
        Span<Byte> to = Span.of(array).select(second.layout()).as(ElementType.BYTE);
        int[] read = first.bytes();
        int[] written = second.bytes();
        assertThat(from.overlaps(to)).isEqualTo(set(read).intersects(set(written)));

        if (set(written).cardinality() == written.length) {
            int count = Math.min(read.length, written.length);
            byte[] expected = array.clone();
            IntStream.range(0, count).forEach(i -> expected[written[i]] = array[read[i]]);
            from.slice(0, count).copyTo(to);
            assertThat(array).isEqualTo(expected);
        }
    }

    @Test
    void movesALongSelectionOntoItself() {
        double[] array = IntStream.range(0, 20_000).asDoubleStream().toArray();
        Span<Double> even = Span.of(array).select(DOUBLE.vector(10_000, 1, 2));
        even.copyTo(even.select(DOUBLE.vector(10_000, 1, -1).shifted(9_999 * 8)));
        assertThat(array)
                .isEqualTo(IntStream.range(0, 20_000)
                        .mapToDouble(i -> i % 2 == 0 ? 19_998 - i : i)
                        .toArray());
    }

    @Test
    void selectsBooleans() {
        boolean[] flags = {true, false, false, true, true};
        boolean[] even = new boolean[3];
        Span.of(flags).select(Layout.of(ElementType.BOOLEAN).vector(3, 1, 2)).copyTo(Span.of(even));
        assertThat(even).containsExactly(true, false, true);
        Span.of(flags).select(Layout.struct(new Field(1, ElementType.BOOLEAN))).set(0, (byte) 7);
        assertThat(flags).containsExactly(true, true, false, true, true);
    }

    @Test
    void padsAStructAsCDoes() {
        Layout<Byte> struct = Layout.struct(new Field(0, ElementType.DOUBLE), new Field(8, ElementType.BYTE));
        assertThat(List.of(struct.count(), struct.trueExtent(), struct.extent()))
                .containsExactly(9L, 9L, 16L);
    }

    @Test
    void takesNoMemoryForItsCount() {
        Layout<Double> huge = DOUBLE.vector(1L << 40, 1, 0).contiguous(2);
        Span<Double> view = Span.of(new double[] {1, 2}).select(huge);
        assertThat(view.count()).isEqualTo(1L << 41);
        assertThat(List.of(view.get((1L << 40) - 1), view.get(1L << 40))).containsExactly(1.0, 2.0);
    }

    @Test
    void copiesWithoutAllocating() {
        Span<Double> matrix = Span.of(new double[10_000]);
        Span<Double> left = matrix.select(DOUBLE.vector(100, 1, 100));
        Span<Double> right = matrix.slice(99, 9_901).select(DOUBLE.vector(100, 1, 100));
        Span<Double> plain = Span.of(ByteBuffer.allocateDirect(800).order(ByteOrder.nativeOrder()))
                .as(ElementType.DOUBLE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            left.copyTo(right);
            left.copyTo(plain);
            plain.copyTo(right);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void refusesWhatDoesNotFitTheSpan() {
        Span<Double> ten = Span.of(new double[20]).slice(5, 10);
        assertThat(ten.select(DOUBLE.vector(4, 1, 3).resized(-800, 8000)).count())
                .isEqualTo(4);
        for (Layout<Double> outside :
                List.of(DOUBLE.vector(4, 2, 3), DOUBLE.vector(2, 1, -1), DOUBLE.shifted(Long.MAX_VALUE - 8))) {
            assertThatIndexOutOfBoundsException()
                    .isThrownBy(() -> ten.select(outside))
                    .withMessageContaining("does not lie in the 80 bytes");
        }
        refused("span's type", () -> ten.select(Layout.of(ElementType.LONG)));
        ByteOrder foreign =
                ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        refused(
                "byte order",
                () -> Span.of(ByteBuffer.allocate(8).order(foreign))
                        .select(Layout.struct(new Field(0, ElementType.INT))));
        refused(
                "read-only",
                () -> ten.asReadOnly().select(DOUBLE.vector(2, 1, 2)).set(0, 1.0));
    }

    @Test
    void refusesBadDescriptions() {
        long[] two = {2};
        refused("-1", () -> DOUBLE.contiguous(-1));
        refused("-2", () -> DOUBLE.vector(0, -2, 1));
        refused("-3", () -> DOUBLE.indexed(-3, two));
        refused("1 lengths but 0 offsets", () -> DOUBLE.indexed(two, new long[0]));
        refused("dimension 0", () -> DOUBLE.subarray(two, two, two, Layout.Order.ROW_MAJOR));
        refused("0 starts", () -> DOUBLE.subarray(two, two, new long[0], Layout.Order.ROW_MAJOR));
        refused("overflow", () -> DOUBLE.contiguous(1L << 60));
        refused("overflow", () -> DOUBLE.vector(2, 1, 1L << 60));
        refused("overflow", () -> DOUBLE.vectorInBytes(2, 1, Long.MIN_VALUE));
        refused("overflow", () -> DOUBLE.resized(1, Long.MAX_VALUE));
        refused(
                "nested",
                () -> Stream.iterate(DOUBLE, layout -> layout.shifted(1))
                        .limit(200)
                        .toList());
    }

    private static void refused(String words, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(words);
    }

    private static TypeMap random(Random random) {
        return TypeMap.random(random, random.nextBoolean() ? ElementType.BYTE : anyType(random), 1 + random.nextInt(3));
    }

    private static ElementType<?> anyType(Random random) {
        return TypeMap.TYPES.get(random.nextInt(TypeMap.TYPES.size()));
    }

    /** At least so many random bytes, from which a layout of a type can be selected. */
    private static Span<?> memory(Random random, ElementType<?> type, long least) {
        int bytes = ((int) least + 15) & -8;
        ElementType<?> kind = type == ElementType.BYTE ? anyType(random) : type;
        Span<?> span = switch (random.nextInt(5)) {
            case 0, 1 -> Span.allocate(kind, bytes / kind.bytes() + 1).slice(1, bytes / kind.bytes());
            case 2 -> Span.of(new byte[bytes + 3]).slice(3, bytes);
            case 3 -> Span.of(ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder()));
            default ->
                Span.of(new byte[2 * bytes]).select(Layout.of(ElementType.BYTE).vector(bytes / 4, 4, 7));
        };
        scramble(random, span);
        return span;
    }

    private static byte[] scramble(Random random, Span<?> span) {
        byte[] bytes = new byte[(int) span.bytes()];
        random.nextBytes(bytes);
        copy(Span.of(bytes), span);
        return bytes;
    }

    private static byte[] contents(Span<?> span) {
        byte[] bytes = new byte[(int) span.bytes()];
        copy(span, Span.of(bytes));
        return bytes;
    }

    private static void copy(Span<?> from, Span<?> to) {
        Memory.copy(from.memory(), from.offset(), to.memory(), to.offset(), from.bytes());
    }

    private static BitSet set(int[] places) {
        BitSet set = new BitSet();
        IntStream.of(places).forEach(set::set);
        return set;
    }
}
