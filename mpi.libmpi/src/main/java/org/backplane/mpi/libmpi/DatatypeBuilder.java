package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.host.Block;
import org.backplane.memory.spi.Shape;
import org.backplane.mpi.spi.WireType;

/**
 * Makes the datatype of one layout. Libraries differ in how they pad an extent and which marks they keep, so every part
 * is given the layout's bounds where the library has found others.
 */
final class DatatypeBuilder {
    /** A count that an {@code int} cannot hold is taken in groups of this many. */
    private static final int GROUP = 1 << 30;

    private final Library library;
    private final Functions c;

    /** Whether the layout is counted in bytes, among which are those that pad an element. */
    private final boolean bytewise;

    private final Map<Shape, Long> built = new HashMap<>();
    private final List<Long> made = new ArrayList<>();

    private DatatypeBuilder(Library library, boolean bytewise) {
        this.library = library;
        this.c = library.c;
        this.bytewise = bytewise;
    }

    /** A new committed datatype, which the caller frees. */
    static long commit(Library library, Layout<?> layout) {
        DatatypeBuilder builder = new DatatypeBuilder(library, layout.type().equals(ElementType.BYTE));
        try (Arguments arguments = library.arguments()) {
            long type = builder.build(layout.shape());
            long result = arguments.handle(builder.made.contains(type) ? type : builder.contiguous(1, type));
            library.check(library.c.MPI_Type_commit(result));
            long committed = arguments.handleAt(result);
            builder.made.remove((Long) committed);
            return committed;
        } finally {
            builder.made.forEach(part -> library.withHandle(part, library.c::MPI_Type_free));
        }
    }

    private long build(Shape shape) {
        Long known = built.get(shape);
        if (known == null) {
            known = bounded(elements(shape), shape);
            built.put(shape, known);
        }
        return known;
    }

    /** A datatype with the shape's elements, and any bounds. */
    private long elements(Shape shape) {
        if (shape.size() == 0) {
            return contiguous(0, library.type(WireType.BYTE));
        }
        if (shape instanceof Shape.Element element) {
            return element(element.type());
        }
        if (shape instanceof Shape.Repeat repeat) {
            return repeat(repeat);
        }
        return shape instanceof Shape.Listing listing ? listing(listing) : build(((Shape.Resized) shape).part());
    }

    private long element(ElementType<?> type) {
        return (bytewise && BytewisePair.hasGap(type)) || WireType.of(type) == WireType.OPAQUE
                ? contiguous(type.bytes(), library.type(WireType.BYTE))
                : library.type(WireType.of(type));
    }

    private long repeat(Shape.Repeat repeat) {
        long count = repeat.count();
        long stride = repeat.stride();
        Shape part = repeat.part();
        if (count == 1) {
            return build(part);
        }
        // Open MPI takes a stride of -1 to mean the part's extent.
        if (count > Integer.MAX_VALUE || stride == -1) {
            return inGroups(count, stride, part, stride == -1 ? 2 : GROUP);
        }
        if (stride == part.extent() && isBlock(count, part)) {
            return contiguous((int) count, build(part));
        }
        if (part instanceof Shape.Repeat block
                && block.stride() == block.part().extent()
                && isBlock(block.count(), block.part())) {
            return vector((int) count, (int) block.count(), stride, build(block.part()));
        }
        return vector((int) count, 1, stride, build(part));
    }

    private long inGroups(long count, long stride, Shape part, int size) {
        Shape group = size == 2
                ? new Shape.Listing(new long[] {1, 1}, new long[] {0, stride}, List.of(part, part))
                : new Shape.Repeat(size, stride, part);
        long rest = count % size;
        return listing(new Shape.Listing(
                new long[] {1, Math.min(rest, 1)},
                new long[] {0, rest == 0 ? 0 : (count - rest) * stride},
                List.of(new Shape.Repeat(count / size, stride * size, group), new Shape.Repeat(rest, stride, part))));
    }

    private long listing(Shape.Listing listing) {
        int[] blocks = IntStream.range(0, listing.blocks())
                .filter(block ->
                        listing.length(block) > 0 && listing.part(block).size() > 0)
                .toArray();
        int count = blocks.length;
        int[] lengths = new int[count];
        long[] parts = new long[count];
        for (int i = 0; i < count; i++) {
            long length = listing.length(blocks[i]);
            Shape part = listing.part(blocks[i]);
            lengths[i] = isBlock(length, part) ? (int) length : 1;
            parts[i] = build(lengths[i] == length ? part : new Shape.Repeat(length, part.extent(), part));
        }
        try (Arguments arguments = library.arguments()) {
            long allLengths = arguments.ints(lengths);
            long offsets = arguments.longs(
                    Arrays.stream(blocks).mapToLong(listing::offset).toArray());
            if (Arrays.stream(parts).allMatch(part -> part == parts[0])) {
                return make(result -> c.MPI_Type_create_hindexed(count, allLengths, offsets, parts[0], result));
            }
            Block handles = arguments.block((long) count * library.handleBytes);
            ByteBuffer memory = handles.buffer();
            for (int i = 0; i < count; i++) {
                Library.putHandle(memory, i * library.handleBytes, library.handleBytes, parts[i]);
            }
            return make(result -> c.MPI_Type_create_struct(count, allLengths, offsets, handles.address(), result));
        }
    }

    /** Whether copies of a part can be given to a library as the length of a block. */
    private static boolean isBlock(long length, Shape part) {
        return length <= Integer.MAX_VALUE && part.extent() > 0;
    }

    private long bounded(long type, Shape shape) {
        try (Arguments arguments = library.arguments()) {
            long bounds = arguments.room(2 * Long.BYTES);
            library.check(c.MPI_Type_get_extent(type, bounds, bounds + Long.BYTES));
            return arguments.pointerAt(bounds) == shape.lowerBound()
                            && arguments.pointerAt(bounds + Long.BYTES) == shape.extent()
                    ? type
                    : make(result -> c.MPI_Type_create_resized(type, shape.lowerBound(), shape.extent(), result));
        }
    }

    private long contiguous(int count, long part) {
        return make(result -> c.MPI_Type_contiguous(count, part, result));
    }

    private long vector(int count, int length, long stride, long part) {
        return make(result -> c.MPI_Type_create_hvector(count, length, stride, part, result));
    }

    private long make(LongToIntFunction constructor) {
        long type = library.askHandle(constructor);
        made.add(type);
        return type;
    }
}
