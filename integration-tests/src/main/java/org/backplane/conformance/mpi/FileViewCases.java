package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FileView;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Status;

/** Views, representations, and the end of a file. */
final class FileViewCases extends FileTopic {
    FileViewCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void tilesOfAMatrixMakeTheSequentialFile() {
        int across = size % 2 == 0 ? 2 : size;
        long[] tile = {61, 50};
        long[] matrix = {tile[0] * (size / across), tile[1] * across};
        long[] corner = {rank / across * tile[0], rank % across * tile[1]};
        Layout<Integer> part = INT.subarray(matrix, tile, corner, Layout.Order.ROW_MAJOR);
        int[] all = IntStream.range(0, (int) (matrix[0] * matrix[1])).toArray();
        // The small buffer makes the library gather the file in several rounds.
        for (Map<String, String> hints : List.of(Map.<String, String>of(), Map.of("cb_buffer_size", "8192"))) {
            inFolder(folder -> {
                try (ParallelFile file = world.open(folder.resolve("matrix"), hints, NEW)) {
                    file.setView(FileView.of(0, part));
                    file.writeAll(ints(all).select(part), 0);
                    expectBytes(file, bytesOf(IntStream.of(all)));
                    int[] found = new int[all.length];
                    expectEqual(file.readAll(ints(found).select(part), 0).count(), part.count());
                    world.allReduce(ints(found), Op.SUM);
                    expect(Arrays.equals(found, all), "each rank reads its tile");
                }
            });
        }
    }

    @Case
    void columnsOfTheManual() {
        inFolder(folder -> {
            Path path = folder.resolve("matrix");
            int[] own = {rank, size + rank, 2 * size + rank};
            Layout<Integer> column = Layout.of(ElementType.INT).vector(3, 1, world.size());
            try (ParallelFile file = world.open(path, FileMode.WRITE, FileMode.CREATE)) {
                file.setView(FileView.of(4L * world.rank(), column));
                file.writeAll(Span.of(own), 0);
            }
            expectEqual(Files.readAllBytes(path), bytesOf(IntStream.range(0, 3 * size)));
        });
    }

    @Case
    void randomViewsPlaceWhatSelectionsDo() {
        withFile(file -> {
            Random random = new Random(size);
            for (int trial = 0; trial < 24; trial++) {
                Layout<Integer> layout = ascending(random, 1 + trial % 3);
                long extent = layout.trueExtent() + random.nextLong(3) * Integer.BYTES;
                Layout<Integer> tile = layout.resized(random.nextLong(3) * Integer.BYTES, size * extent);
                long start = random.nextInt((int) layout.count() + 1);
                int[] values = random.ints(1 + random.nextInt(3 * (int) layout.count()))
                        .toArray();
                byte[] expected = new byte[(int) (7 + layout.trueLowerBound() + 5L * size * extent)];
                random.nextBytes(expected);
                onFirst(() -> Files.write(file.path(), expected));
                for (int peer = 0; peer < size; peer++) {
                    Span<Integer> view =
                            Span.of(expected).select(tile.contiguous(5).shifted(7 + peer * extent));
                    ints(values).copyTo(view.slice(start, values.length));
                }
                file.setView(FileView.of(7 + rank * extent, tile));
                boolean all = random.nextBoolean();
                Status written = all ? file.writeAll(ints(values), start) : file.write(ints(values), start);
                expectBytes(file, expected);
                int[] found = new int[values.length];
                expectEqual(all ? file.read(ints(found), start) : file.readAll(ints(found), start), written);
                expectEqual(found, values);
                file.resize(0);
            }
        });
    }

    @Case
    void shortReadChangesOnlyWhatItRead() {
        withFile(file -> {
            // The file ends within an element.
            onFirst(() -> Files.write(file.path(), Arrays.copyOf(bytesOf(IntStream.range(0, 99)), 20 * size + 2)));
            for (FileView view : List.of(FileView.of(0, INT), dealt())) {
                file.setView(view);
                boolean whole = view.layout().equals(INT);
                int there = whole ? 5 * size - 2 : 3;
                for (int form = 0; form < 8; form++) {
                    ByteBuffer bytes = form < 4 ? ByteBuffer.allocate(4000) : ByteBuffer.allocateDirect(4000);
                    Span<Integer> data =
                            Span.of(bytes.order(ByteOrder.nativeOrder())).as(ElementType.INT);
                    int[] expected = IntStream.generate(() -> -1).limit(1000).toArray();
                    ints(expected).copyTo(data);
                    Status status = switch (form % 4) {
                        case 0 -> file.read(data, 2);
                        case 1 -> file.readAll(data, 2);
                        case 2 -> file.async().read(data, 2).await();
                        default -> file.async().readAll(data, 2).await();
                    };
                    expectEqual(status.count(), (long) there);
                    IntStream.range(0, there).forEach(i -> expected[i] = whole ? i + 2 : (i + 2) * size + rank);
                    expectEqual(bytes.asIntBuffer(), IntBuffer.wrap(expected));
                }
                expectEqual(file.readAll(zeros(1), 1000).count(), 0L);
            }
        });
    }

    @Case
    void rankMayHaveNoPart() {
        withFile(file -> {
            boolean last = rank == size - 1;
            file.setView(FileView.of(0, last ? INT.vector(2, 1, 2) : INT.contiguous(0)));
            file.writeAll(last ? ints(1, 2) : ints(), 0);
            int[] found = new int[2];
            expectEqual(file.readAll(ints(found), 0).count(), last ? 2L : 0L);
            expectEqual(found, last ? new int[] {1, 2} : new int[2]);
            expectEqual(file.size(), 12L);
        });
    }

    @Case
    void external32IsWhatDataOutputWrites() {
        withFile(file -> {
            Layout<Byte> record =
                    Layout.struct(new Layout.Field(0, ElementType.SHORT), new Layout.Field(8, ElementType.DOUBLE));
            Layout<Byte> stored = Layout.struct(
                            new Layout.Field(0, ElementType.SHORT), new Layout.Field(2, ElementType.DOUBLE))
                    .resized(0, 10);
            ByteBuffer own = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
            own.putShort(0, (short) rank).putDouble(8, rank + 0.1);
            file.setView(FileView.BYTES.in(FileView.Representation.EXTERNAL32));
            file.async().write(ints(rank + 1), 4L * rank).await();
            file.setView(new FileView(4L * size, stored, stored, FileView.Representation.EXTERNAL32));
            expectEqual(file.view().extentOf(stored), 10L);
            file.writeAll(Span.of(own).select(record), rank);

            ByteArrayOutputStream expected = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(expected);
            for (int peer = 0; peer < size; peer++) {
                out.writeInt(peer + 1);
            }
            for (int peer = 0; peer < size; peer++) {
                out.writeShort(peer);
                out.writeDouble(peer + 0.1);
            }
            expectBytes(file, expected.toByteArray());
            file.read(Span.of(own).select(record), next);
            expectEqual(List.of(own.getShort(0), own.getDouble(8)), List.of((short) next, next + 0.1));
        });
    }

    @Case
    void paddedElementsKeepTheirPlaces() {
        withFile(file -> {
            file.setView(FileView.of(16L * rank, Layout.of(Indexed.DOUBLE).resized(0, 16L * size)));
            Span<Indexed<Double>> pairs = Span.allocate(Indexed.DOUBLE, 2);
            pairs.set(1, new Indexed<>(0.5, rank));
            file.writeAll(pairs, 0);
            file.setView(FileView.of(0, Layout.of(Indexed.DOUBLE)));
            file.sync();
            expectEqual(file.async().read(pairs, 2L * size - 1).await().count(), 1L);
            expectEqual(pairs.get(0), new Indexed<>(0.5, size - 1));
        });
    }

    /** A layout that a view can have. */
    private static Layout<Integer> ascending(Random random, int depth) {
        if (depth == 0) {
            return INT;
        }
        Layout<Integer> part = ascending(random, depth - 1);
        long length = 1 + random.nextLong(3);
        long gap = random.nextInt(3);
        return switch (random.nextInt(5)) {
            case 0 -> part.contiguous(length);
            case 1 -> part.vector(2 + gap, length, length + random.nextInt(3));
            case 2 -> part.indexed(new long[] {length, 0, 1}, new long[] {gap, 0, 2 * gap + length});
            case 3 -> part.resized(-4 * gap, part.trueExtent() + 4 * length);
            default ->
                part.subarray(
                        new long[] {3, 5}, new long[] {2, length}, new long[] {1, gap}, Layout.Order.COLUMN_MAJOR);
        };
    }
}
