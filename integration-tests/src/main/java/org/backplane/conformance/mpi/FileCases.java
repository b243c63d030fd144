package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FileOperations;
import org.backplane.mpi.FilePointer;
import org.backplane.mpi.FileView;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;

/** Opening, sizing, pointers and requests. */
final class FileCases extends FileTopic {
    FileCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyKindOfSpanComesBack() {
        withFile(file -> {
            Dealer dealer = dealer();
            for (int i = 0; i < 16; i++) {
                int form = i % 4;
                dealer.deal(world).run(trial -> {
                    long[] values = trial.model.data(rank, trial.count);
                    Span<Object> from = trial.spans.input(values);
                    Span<Object> to = trial.spans.output(values);
                    long at = 3 + rank * from.bytes();
                    FileOperations<Request> async = file.async();
                    List<Status> statuses = switch (form) {
                        case 0 -> List.of(file.write(from, at), file.read(to, at));
                        case 1 -> List.of(file.writeAll(from, at), file.readAll(to, at));
                        case 2 ->
                            List.of(
                                    async.write(from, at).await(),
                                    async.read(to, at).await());
                        default ->
                            List.of(
                                    async.writeAll(from, at).await(),
                                    async.readAll(to, at).await());
                    };
                    statuses.forEach(status -> expectEqual(status.count(), (long) trial.count));
                });
                file.resize(0);
            }
        });
    }

    @Case
    void describesItself() {
        inFolder(folder -> {
            Communicator reversed = world.split(0, -rank);
            ParallelFile file = reversed.open(folder.resolve("data"), Map.of("cb_buffer_size", "65536"), NEW);
            reversed.close();
            expectEqual(file.group(), reversed(world.group()));
            expectEqual(file.modes(), Set.of(NEW));
            expectEqual(file.view(), FileView.BYTES);
            expectEqual(file.hints().get("cb_buffer_size"), "65536");
            file.setHints(Map.of("unheard_of", "1"));
            file.setHints(Map.of());
            expect(!file.isAtomic(), "a file is not atomic at first");
            file.setAtomic(true);
            expect(file.isAtomic(), "the file is atomic");
            file.writeAll(ints(rank), (long) rank * Integer.BYTES);
            expectBytes(file, bytesOf(IntStream.range(0, size)));
            file.close();
            file.close();
        });
    }

    @Case
    void resizingAndPreallocatingKeepTheContents() {
        withFile(file -> {
            file.setView(dealt());
            file.writeAll(ints(rank + 1), 0);
            file.preallocate(4000);
            file.preallocate(8);
            expectEqual(file.size(), 4000L);
            expectBytes(file, Arrays.copyOf(bytesOf(IntStream.rangeClosed(1, size)), 4000));
            file.resize(4);
            expectEqual(file.read(zeros(1), 0).count(), rank == 0 ? 1L : 0L);
            expectBytes(file, bytesOf(IntStream.of(1)));
        });
    }

    @Case
    void ownPointerAdvancesAndSeeks() {
        withFile(file -> {
            file.setView(dealt());
            file.write(ints(rank), FilePointer.OWN);
            Request second = file.async().write(ints(size + rank), FilePointer.OWN);
            Request third = file.async().writeAll(ints(2 * size + rank), FilePointer.OWN);
            expectEqual(file.position(FilePointer.OWN), 3L);
            file.writeAll(ints(3 * size + rank), FilePointer.OWN);
            Request.awaitAll(second, third);
            expectBytes(file, bytesOf(IntStream.range(0, 4 * size)));

            int[] found = new int[1];
            file.seek(FilePointer.OWN, FilePointer.Origin.END, -1);
            file.readAll(ints(found), FilePointer.OWN);
            expectEqual(found[0], 3 * size + rank);
            file.seek(FilePointer.OWN, FilePointer.Origin.CURRENT, -3);
            file.read(ints(found), FilePointer.OWN);
            expectEqual(found[0], size + rank);
            expectEqual(file.byteOffset(2), (2L * size + rank) * Integer.BYTES);
        });
    }

    @Case
    void sharedPointerGivesEachPlaceOnce() {
        withFile(file -> {
            int each = 50;
            file.setView(FileView.of(0, INT));
            for (int i = 0; i < each; i += 2) {
                file.write(ints(i * size + rank), FilePointer.SHARED);
                file.async().write(ints((i + 1) * size + rank), FilePointer.SHARED);
            }
            file.sync();
            expectEqual(file.position(FilePointer.SHARED), (long) each * size);
            file.seek(FilePointer.SHARED, 0);
            int[] times = new int[each * size];
            int[] found = new int[3];
            for (long count = 1; count > 0; ) {
                count = file.read(ints(found), FilePointer.SHARED).count();
                Arrays.stream(found, 0, (int) count).forEach(value -> times[value]++);
            }
            world.allReduce(ints(times), Op.SUM);
            expect(Arrays.stream(times).allMatch(count -> count == 1), "each value is read once");
        });
    }

    @Case
    void orderedAccessFollowsTheRanks() {
        withFile(file -> {
            file.setView(FileView.of(0, INT));
            if (rank == size - 1) {
                file.write(ints(-1), FilePointer.SHARED);
            }
            int[] own = IntStream.generate(() -> rank).limit(rank).toArray();
            file.writeAll(ints(own), FilePointer.SHARED);
            file.async().writeAll(ints(own), FilePointer.SHARED).await();
            int[] round = IntStream.range(0, size)
                    .flatMap(peer -> IntStream.generate(() -> peer).limit(peer))
                    .toArray();
            expectBytes(file, bytesOf(Stream.of(new int[] {-1}, round, round).flatMapToInt(IntStream::of)));
            file.seek(FilePointer.SHARED, FilePointer.Origin.CURRENT, -round.length);
            int[] found = new int[rank];
            file.readAll(ints(found), FilePointer.SHARED);
            expectEqual(found, own);
        });
    }

    @Case
    void appendsAndDeletes() {
        inFolder(folder -> {
            Path path = folder.resolve("log");
            onFirst(() -> Files.write(path, bytesOf(IntStream.of(-1))));
            try (ParallelFile log = world.open(path, FileMode.WRITE, FileMode.APPEND, FileMode.SEQUENTIAL)) {
                log.writeAll(ints(rank), FilePointer.SHARED);
                refused(ErrorClass.ACCESS, "write", () -> log.write(ints(1), 0), "SEQUENTIAL");
                expectBytes(log, bytesOf(IntStream.range(-1, size)));
            }
            world.open(path, FileMode.READ, FileMode.UNIQUE, FileMode.DELETE_ON_CLOSE)
                    .close();
            expect(Files.notExists(path), "closing deletes the file");
            world.open(path, NEW).close();
            onFirst(() -> world.deleteFile(path));
            expect(Files.notExists(path), "the file is deleted");
        });
    }

    @Case
    void oddPathsNameTheirFiles() {
        inFolder(folder -> {
            String deep = "d".repeat(250);
            onFirst(() -> Files.createDirectory(folder.resolve(deep)));
            for (String name : List.of("12:30 run #1", "nfs:data", "%s%n", deep + "/" + "x".repeat(200))) {
                try (ParallelFile file = world.open(folder.resolve(name), NEW)) {
                    file.writeAll(ints(rank), FilePointer.SHARED);
                    expectBytes(file, bytesOf(IntStream.range(0, size)));
                }
            }
        });
    }

    @Case
    void closingWaitsForRequests() {
        inFolder(folder -> {
            Path path = folder.resolve("data");
            int count = 100_000;
            Request request;
            try (ParallelFile file = world.open(path, NEW);
                    Allocation<Integer> data = fixture.allocator.allocate(ElementType.INT, count)) {
                ints(IntStream.range(rank * count, (rank + 1) * count).toArray())
                        .copyTo(data.span());
                request = file.async().write(data.span(), rank * data.span().bytes());
                request.cancel();
            }
            expectEqual(request.test().orElseThrow().count(), (long) count);
            expect(Arrays.equals(Files.readAllBytes(path), bytesOf(IntStream.range(0, size * count))), "all is there");
        });
    }

    @Case
    void offsetsPassFourGibibytes() {
        withFile(file -> {
            file.setView(dealt());
            long far = (1L << 31) + 1;
            file.writeAll(ints(rank + 1), far);
            file.sync();
            expectEqual(file.size(), (far + 1) * size * Integer.BYTES);
            int[] found = {-1, -1, -1};
            expectEqual(file.readAll(ints(found), far - 1).count(), 2L);
            expectEqual(found, new int[] {0, rank + 1, -1});
        });
    }

    @Case
    void providerWithoutFilesSaysSo() {
        assume(!mpi.features().contains(Feature.FILES), "the provider has files");
        refused(ErrorClass.UNSUPPORTED, "open", () -> world.open(Path.of("never"), FileMode.READ), Feature.FILES);
        expectWorking(world);
    }
}
