package org.backplane.mpi.core;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FileOperations;
import org.backplane.mpi.FilePointer;
import org.backplane.mpi.FileView;
import org.backplane.mpi.Group;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.FileHandle;
import org.backplane.mpi.spi.Structure;

/** A user's handle to a file. */
final class CoreFile extends AbstractFileOperations<Status> implements ParallelFile {
    private final Group group;
    private final Context context;
    private final FileTeam team;
    private final FileMover mover;
    private final FileRequests async;

    /** Threads may race for it, since it is immutable. */
    private Status last = Status.EMPTY;

    private CoreFile(OpenFile file, Guard guard, Group group, Context context) {
        super(file, guard, new AtomicBoolean());
        this.group = group;
        this.context = context;
        this.team = file.team;
        this.mover = file.mover;
        this.async = new FileRequests(file, guard, joining);
    }

    static ParallelFile open(CoreCommunicator maker, Path path, Map<String, String> hints, FileMode[] modes) {
        requireFiles(maker, "open");
        CoreCommunicator ranks = maker.derive("open", Structure::duplicate, CoreCommunicator::new);
        ranks.internal = true;
        boolean opened = false;
        try (Lane lane = ranks.enter(Link.ORDINARY)) {
            OpenFile file = OpenFile.open(new FileTeam(ranks), ranks.link.context, path, hints, modes);
            Guard guard = Guard.of(maker, file, ErrorClass.FILE, "file '" + file.path + "'");
            opened = true;
            return new CoreFile(file, guard, ranks.group(), ranks.link.context);
        } catch (Failure failure) {
            throw maker.failed("open", failure);
        } finally {
            if (!opened) {
                ranks.close();
            }
        }
    }

    static void delete(CoreCommunicator maker, Path path) {
        requireFiles(maker, "deleteFile");
        try (Lane lane = maker.enter(Link.ORDINARY)) {
            FileSystemCalls.delete(FileSystemCalls.absolute(path));
        } catch (Failure failure) {
            throw maker.failed("deleteFile", failure);
        }
    }

    @Override
    public FileOperations<Request> async() {
        return async;
    }

    @Override
    public Path path() {
        return file.path;
    }

    @Override
    public Set<FileMode> modes() {
        return file.modes;
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public long size() {
        return locally("size", mover::size);
    }

    @Override
    public void resize(long bytes) {
        collectively("resize", () -> checkSize(bytes), bytes, "the size", () -> {
            mover.change("resize", () -> file.handle.resize(bytes));
        });
    }

    /** Open MPI 4.1 reports success when it has found no space. */
    @Override
    public void preallocate(long bytes) {
        collectively("preallocate", () -> checkSize(bytes), bytes, "the size", () -> {
            mover.change("preallocate", file.handle::sync);
            mover.change("preallocate", () -> {
                if (team.rank == 0) {
                    FileSystemCalls.preallocate(file.path, bytes);
                }
            });
        });
    }

    @Override
    public void sync() {
        collectively("sync", () -> {}, 0, "", () -> {
            boolean writes = file.modes.contains(FileMode.WRITE);
            mover.change("sync", writes ? file.handle::sync : () -> {});
        });
    }

    @Override
    public boolean isAtomic() {
        return locally("isAtomic", mover::isAtomic);
    }

    @Override
    public void setAtomic(boolean atomic) {
        collectively("setAtomic", () -> {}, atomic ? 1 : 0, "the value", () -> mover.setAtomic(atomic));
    }

    @Override
    public Map<String, String> hints() {
        return locally("hints", () -> mover.ask(FileHandle::hints));
    }

    @Override
    public void setHints(Map<String, String> hints) {
        Map<String, String> checked = new HashMap<>();
        collectively("setHints", () -> checkHints(hints, checked), 0, "", () -> {
            mover.change("setHints", () -> file.handle.setHints(checked));
            mover.measureWindow();
        });
    }

    @Override
    public FileView view() {
        return locally("view", () -> mover.mapping().view);
    }

    @Override
    public void setView(FileView view, Map<String, String> hints) {
        Map<String, String> checked = new HashMap<>();
        FileMapping[] mapping = new FileMapping[1];
        Runnable check = () -> {
            checkHints(hints, checked);
            mapping[0] = new FileMapping(view);
        };
        collectively("setView", check, 0, "", () -> {
            team.agree("setView", null, 2 * mapping[0].unit + (mapping[0].isExternal() ? 1 : 0), checked.size());
            team.requireSame("the size of the view's unit, or in its representation");
            boolean hinted = team.highest() > 0;
            mover.setView(mapping[0], checked);
            file.rewind(0);
            if (hinted) {
                mover.measureWindow();
            }
        });
    }

    @Override
    public long byteOffset(long position) {
        return locally("byteOffset", () -> {
            FileMapping mapping = mover.mapping();
            mapping.requireElements();
            return mapping.offsetOf(mapping.indexOf(position, 0));
        });
    }

    @Override
    public long position(FilePointer pointer) {
        return locally("position", () -> switch (pointer) {
            case OWN -> file.own.get();
            case SHARED -> file.shared.advance(0);
        });
    }

    @Override
    public void seek(FilePointer pointer, FilePointer.Origin origin, long distance) {
        if (Objects.requireNonNull(pointer) == FilePointer.OWN) {
            locally("seek", () -> file.own.updateAndGet(current -> target(origin, current, distance)));
            return;
        }
        collectively("seek", () -> Objects.requireNonNull(origin), distance, "the distance", () -> {
            team.agree("seek", null, origin.ordinal(), file.shared.seen());
            team.requireSame("the origin");
            long current = team.highest();
            long[] target = {0};
            Failure failure = FileTeam.attempt(() -> target[0] = target(origin, current, distance));
            team.agree("seek", failure, 0, target[0]);
            file.shared.set(team.highest());
        });
    }

    @Override
    public void close() {
        if (guard.isOpen()) {
            new Closing(guard).ofHandle(guard::close);
        }
    }

    @Override
    public String toString() {
        return guard + (guard.isOpen() ? "" : " (closed)");
    }

    @Override
    boolean joins() {
        return true;
    }

    @Override
    Status perform(
            String operation, Span<?> data, boolean writes, FileMapping mapping, long index, boolean collective) {
        long bytes = collective
                ? mover.together(operation, data, writes, mapping, index)
                : mover.alone(data, writes, mapping, index);
        long count = bytes / data.type().bytes();
        Status status = last;
        if (status.count() != count) {
            status = new Status(Mpi.NO_RANK, Mpi.ANY_TAG, count, false);
            last = status;
        }
        return status;
    }

    /** Does some work on all ranks, once their requests are done, they have passed a check, and agree on a value. */
    private void collectively(String operation, Runnable check, long value, String meaning, Runnable work) {
        jointly(operation, () -> {
            guard.awaitRequests();
            team.agree(operation, FileTeam.attempt(check), value, 0);
            team.requireSame(meaning);
            work.run();
            return this;
        });
    }

    private void checkSize(long bytes) {
        file.require(FileMode.WRITE);
        file.requireRandomAccess();
        if (bytes < 0) {
            throw new Failure(ErrorClass.ARGUMENT, "the size " + bytes + " is negative; use 0 or more");
        }
    }

    private void checkHints(Map<String, String> hints, Map<String, String> checked) {
        checked.putAll(Hints.checked(hints));
        context.checkHints(checked);
    }

    private long target(FilePointer.Origin origin, long current, long distance) {
        file.requireRandomAccess();
        FileMapping mapping = mover.mapping();
        long from = switch (origin) {
            case START -> 0;
            case CURRENT -> current;
            case END -> mapping.end(mover.size());
        };
        // A sum that overflows is negative, and is refused as that.
        return mapping.indexOf(from + distance, 0) / mapping.unit;
    }

    private static void requireFiles(CoreCommunicator maker, String operation) {
        try {
            maker.consumer.needs(Feature.FILES);
        } catch (Failure failure) {
            throw maker.failed(operation, failure);
        }
    }
}
