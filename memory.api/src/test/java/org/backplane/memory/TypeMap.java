package org.backplane.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A layout beside MPI's definition of it: a list of every element and every mark. */
record TypeMap(Layout<?> layout, List<Entry> entries, List<Long> lowMarks, List<Long> highMarks) {
    static final List<ElementType<?>> TYPES = List.of(
            ElementType.BYTE,
            ElementType.CHAR,
            ElementType.SHORT,
            ElementType.INT,
            ElementType.LONG,
            ElementType.FLOAT,
            ElementType.DOUBLE);

    record Entry(long offset, int bytes) {}

    private record Copy(TypeMap of, long offset) {}

    /** A random layout of a type, or with structs in it if that is {@link ElementType#BYTE}. */
    static TypeMap random(Random random, ElementType<?> type, int depth) {
        if (depth == 0) {
            return new TypeMap(Layout.of(type), List.of(new Entry(0, type.bytes())), List.of(), List.of());
        }
        if (type == ElementType.BYTE && random.nextInt(3) == 0) {
            return struct(random, depth);
        }
        TypeMap part = random(random, type, depth - 1);
        Layout<?> old = part.layout;
        long extent = part.extent();
        int count = random.nextInt(12) == 0 ? depth == 1 ? 150 : 0 : 1 + random.nextInt(4);
        long length = 1 + random.nextInt(depth == 1 ? 11 : 3);
        long stride = random.nextInt(4) == 0 ? random.nextInt(-9, 9) : length + random.nextInt(3);
        long bytes = random.nextBoolean() ? stride * extent + random.nextInt(3) : random.nextInt(-20, 20);
        long[] lengths = random.longs(count, 0, 4).toArray();
        long[] offsets = random.longs(count, -3, 12).toArray();
        long[] same = LongStream.range(0, count).map(i -> length).toArray();
        long[] steps = LongStream.range(0, count).toArray();
        return switch (random.nextInt(7)) {
            case 0 -> part.blocks(old.contiguous(count), new long[] {count}, new long[1], 0);
            case 1 -> part.blocks(old.vector(count, length, stride), same, steps, stride * extent);
            case 2 -> part.blocks(old.vectorInBytes(count, length, bytes), same, steps, bytes);
            case 3 -> part.blocks(old.indexed(lengths, offsets), lengths, offsets, extent);
            case 4 -> part.blocks(old.indexedInBytes(lengths, offsets), lengths, offsets, 1);
            case 5 -> new TypeMap(old.resized(stride, bytes), part.entries, List.of(stride), List.of(stride + bytes));
            default -> part.subarray(random);
        };
    }

    /** The same, moved so that its lowest byte is at {@code low}. */
    TypeMap at(long low) {
        return join(layout.shifted(low - low()), List.of(new Copy(this, low - low())));
    }

    /** The offset of each packed byte. */
    int[] bytes() {
        return entries.stream()
                .flatMapToInt(entry -> IntStream.range(0, entry.bytes).map(i -> (int) entry.offset + i))
                .toArray();
    }

    long low() {
        return entries.stream().mapToLong(Entry::offset).min().orElse(0);
    }

    long high() {
        return entries.stream()
                .mapToLong(entry -> entry.offset + entry.bytes)
                .max()
                .orElse(0);
    }

    long lowerBound() {
        return lowMarks.stream().min(Long::compare).orElse(low());
    }

    long extent() {
        int alignment = entries.stream().mapToInt(Entry::bytes).max().orElse(1);
        long padded = (high() - low() + alignment - 1) / alignment * alignment;
        return highMarks.stream()
                .max(Long::compare)
                .map(mark -> mark - lowerBound())
                .orElse(padded);
    }

    private static TypeMap struct(Random random, int depth) {
        List<Layout.Field> fields = new ArrayList<>();
        List<Copy> copies = new ArrayList<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            TypeMap part = random(random, TYPES.get(random.nextInt(TYPES.size())), random.nextInt(depth));
            Layout.Field field = new Layout.Field(random.nextInt(-8, 60), random.nextInt(3), part.layout);
            fields.add(field);
            LongStream.range(0, field.count())
                    .forEach(i -> copies.add(new Copy(part, field.offset() + i * part.extent())));
        }
        return join(Layout.struct(fields), copies);
    }

    private TypeMap blocks(Layout<?> made, long[] lengths, long[] offsets, long scale) {
        List<Copy> copies = new ArrayList<>();
        long extent = extent();
        for (int block = 0; block < lengths.length; block++) {
            for (int i = 0; i < lengths[block]; i++) {
                copies.add(new Copy(this, offsets[block] * scale + i * extent));
            }
        }
        return join(made, copies);
    }

    private TypeMap subarray(Random random) {
        long[] lengths = random.longs(1 + random.nextInt(3), 1, 3).toArray();
        long[] starts = random.longs(lengths.length, 0, 2).toArray();
        long[] sizes = IntStream.range(0, lengths.length)
                .mapToLong(axis -> starts[axis] + lengths[axis] + random.nextInt(2))
                .toArray();
        Layout.Order order = Layout.Order.values()[random.nextInt(2)];
        long cells = LongStream.of(sizes).reduce(1, Math::multiplyExact);
        long extent = extent();
        List<Copy> copies = new ArrayList<>();
        for (long cell = 0; cell < cells; cell++) {
            boolean inside = true;
            long rest = cell;
            for (int i = 0; i < sizes.length; i++) {
                int axis = order == Layout.Order.COLUMN_MAJOR ? i : sizes.length - 1 - i;
                long index = rest % sizes[axis] - starts[axis];
                inside &= index >= 0 && index < lengths[axis];
                rest /= sizes[axis];
            }
            if (inside) {
                copies.add(new Copy(this, cell * extent));
            }
        }
        TypeMap box = join(layout.subarray(sizes, lengths, starts, order), copies);
        return new TypeMap(box.layout, box.entries, List.of(0L), List.of(cells * extent));
    }

    private static TypeMap join(Layout<?> layout, List<Copy> copies) {
        TypeMap all = new TypeMap(layout, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Copy copy : copies) {
            copy.of.entries.forEach(entry -> all.entries.add(new Entry(entry.offset + copy.offset, entry.bytes)));
            copy.of.lowMarks.forEach(mark -> all.lowMarks.add(mark + copy.offset));
            copy.of.highMarks.forEach(mark -> all.highMarks.add(mark + copy.offset));
        }
        return all;
    }
}
