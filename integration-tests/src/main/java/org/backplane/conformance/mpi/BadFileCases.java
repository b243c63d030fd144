package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FilePointer;
import org.backplane.mpi.FileView;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.ParallelFile;

/** What goes wrong with files names its cause on every rank, and leaves the file and the communicator usable. */
final class BadFileCases extends FileTopic {
    BadFileCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void filesThatCannotBeOpened() {
        inFolder(folder -> {
            Path missing = folder.resolve("no: such");
            Path there = folder.resolve("there");
            onFirst(() -> Files.createFile(there));
            refused(ErrorClass.NO_SUCH_FILE, "open", () -> world.open(missing, FileMode.READ), missing, "not exist");
            refused(ErrorClass.NO_SUCH_FILE, "open", () -> world.open(missing.resolve("a"), NEW), "not exist");
            refused(ErrorClass.NO_SUCH_FILE, "deleteFile", () -> world.deleteFile(missing), missing);
            refused(ErrorClass.FILE_EXISTS, "open", () -> world.open(there, NEW), there, "exists");
            refused(ErrorClass.FILE, "open", () -> world.open(folder, FileMode.READ), "folder");
            refused(ErrorClass.IO, "open", () -> world.open(folder.resolve("x".repeat(300)), NEW), "too long");
            refused(ErrorClass.ARGUMENT, "open", () -> world.open(Path.of("x/".repeat(3000)), NEW), "too long");
            refused(ErrorClass.ARGUMENT, "open", () -> world.open(there), "READ", "WRITE");
            refused(ErrorClass.ARGUMENT, "open", () -> world.open(there, FileMode.READ, FileMode.CREATE), "WRITE");
            Map<String, String> hints = rank == 0 ? Map.of("k", "") : Map.of();
            refused(ErrorClass.ARGUMENT, "open", () -> world.open(there, hints, FileMode.READ), "hint");
            if (size > 1) {
                FileMode mode = rank == 0 ? FileMode.READ : FileMode.WRITE;
                refused(ErrorClass.ARGUMENT, "open", () -> world.open(there, mode), "differ", "modes");
            }
            expectWorking(world);
        });
    }

    @Case
    void noPermission() {
        assume(arePermissionsBinding(), "permissions do not bind this process, as when root runs it");
        inFolder(folder -> {
            Path path = folder.resolve("locked");
            onFirst(() -> expect(Files.createFile(path).toFile().setWritable(false), "the file can be protected"));
            refused(ErrorClass.ACCESS, "open", () -> world.open(path, FileMode.WRITE), path, "permission");
            expectWorking(world);
        });
    }

    @Case
    void wrongModeAndBadArguments() {
        inFolder(folder -> {
            Path path = folder.resolve("data");
            ParallelFile out = world.open(path, FileMode.WRITE, FileMode.CREATE);
            refused(ErrorClass.ACCESS, "read", () -> out.read(zeros(1), 0), "READ");
            refused(ErrorClass.ARGUMENT, "write", () -> out.write(ints(1), -1), "position -1");
            refused(ErrorClass.ARGUMENT, "write", () -> out.async().write(ints(1), Long.MAX_VALUE), "position");
            refused(ErrorClass.ARGUMENT, "writeAll", () -> out.writeAll(ints(1), rank - 1), "position -1");
            refused(ErrorClass.ARGUMENT, "seek", () -> out.seek(FilePointer.SHARED, -1), "position -1");
            refused(ErrorClass.ARGUMENT, "resize", () -> out.resize(-1), "negative");
            out.writeAll(ints(rank), FilePointer.SHARED);
            out.close();
            refused(ErrorClass.FILE, "size", out::size, "closed");

            try (ParallelFile in = world.open(path, FileMode.READ)) {
                refused(ErrorClass.ACCESS, "writeAll", () -> in.writeAll(ints(1), FilePointer.SHARED), "WRITE");
                refused(ErrorClass.ACCESS, "resize", () -> in.resize(0), "WRITE");
                refused(ErrorClass.BUFFER, "read", () -> in.read(zeros(1).asReadOnly(), 0), "read-only");
                expectBytes(in, bytesOf(IntStream.range(0, size)));
            }
        });
    }

    @Case
    void badViewOnOneRank() {
        withFile(file -> {
            file.setView(dealt());
            Map<String, FileView> views = Map.of(
                    "rising order", FileView.of(0, INT.indexed(1, new long[] {1, 0})),
                    "overlap", FileView.of(0, INT.vector(2, 2, 1)),
                    "negative", FileView.of(0, INT.shifted(-4)),
                    "extent", FileView.of(0, INT.resized(0, 0)),
                    "runs", FileView.of(0, INT.vector(1L << 40, 1, 2)),
                    "its unit", new FileView(0, INT.contiguous(2), INT, FileView.Representation.NATIVE),
                    "EXTERNAL32", FileView.of(0, Layout.of(Indexed.INT)).in(FileView.Representation.EXTERNAL32));
            new TreeMap<>(views)
                    .forEach((word, view) -> refused(
                            ErrorClass.TYPE, "setView", () -> file.setView(rank == size - 1 ? view : dealt()), word));
            refused(ErrorClass.ARGUMENT, "setView", () -> file.setView(FileView.of(-1, INT)), "displacement");
            refused(ErrorClass.TYPE, "write", () -> file.write(Span.of(new float[1]), 0), "int");
            file.writeAll(ints(rank), 0);
            expectBytes(file, bytesOf(IntStream.range(0, size)));
        });
    }

    @Case
    void ranksThatDisagree() {
        needRanks(2);
        withFile(file -> {
            refused(ErrorClass.ARGUMENT, "resize", () -> file.resize(rank), "differ");
            refused(ErrorClass.FILE, rank == 0 ? "sync" : "resize", rank == 0 ? file::sync : () -> file.resize(0));
            if (rank > 0) {
                refused(ErrorClass.FILE, "writeAll", () -> file.writeAll(ints(1), 0), "closing");
            }
        });
    }

    @Case
    void fullDisk() {
        Path device = Path.of("/dev/full");
        assume(Files.isWritable(device), "it needs " + device);
        inFolder(folder -> {
            Path path = folder.resolve("full");
            onFirst(() -> Files.createSymbolicLink(path, device));
            try (ParallelFile file = world.open(path, Map.of("cb_buffer_size", "8192"), FileMode.WRITE)) {
                for (FileView view : List.of(FileView.of(rank * 40_000L, INT), dealt())) {
                    file.setView(view);
                    for (Span<Integer> data : List.of(zeros(10), zeros(10_000))) {
                        noSpace("write", () -> file.write(data, 0));
                        noSpace("writeAll", () -> file.writeAll(data, 0));
                        noSpace("writeAll", () -> file.async().writeAll(data, 0).await());
                    }
                }
            }
            expectWorking(world);
        });
        withFile(file -> noSpace("preallocate", () -> file.preallocate(1L << 60)));
    }

    private static boolean arePermissionsBinding() {
        try {
            Path probe = Files.createTempFile("backplane-permission", "");
            try {
                return probe.toFile().setWritable(false) && !Files.isWritable(probe);
            } finally {
                Files.delete(probe);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void noSpace(String operation, Runnable call) {
        refused(ErrorClass.NO_SPACE, operation, call, "No space left");
    }
}
