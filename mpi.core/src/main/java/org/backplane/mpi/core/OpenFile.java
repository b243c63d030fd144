package org.backplane.mpi.core;

import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.FileHandle;
import org.backplane.mpi.spi.JointHandle;

/** What the ranks have of a file from its opening to its closing. */
final class OpenFile implements JointHandle {
    final Path path;
    final Set<FileMode> modes;
    final FileTeam team;
    final FileHandle handle;
    final FileMover mover;
    final SharedPointer shared;
    final AtomicLong own = new AtomicLong();

    private OpenFile(Path path, Set<FileMode> modes, FileTeam team, FileHandle handle, long token) {
        this.path = path;
        this.modes = Collections.unmodifiableSet(modes);
        this.team = team;
        this.handle = handle;
        this.mover = new FileMover(path, handle, team);
        this.shared = new SharedPointer(path, token);
    }

    /** Opens a file with all ranks of a team, within a call on the communicator that the context belongs to. */
    static OpenFile open(FileTeam team, Context context, Path name, Map<String, String> hints, FileMode[] given) {
        Set<FileMode> modes = EnumSet.noneOf(FileMode.class);
        Map<String, String> checked = new HashMap<>();
        Failure refusal = FileTeam.attempt(() -> {
            modes.addAll(List.of(given));
            check(modes);
            checked.putAll(Hints.checked(hints));
            context.checkHints(checked);
            Path path = FileSystemCalls.absolute(name);
            if (team.rank == 0) {
                FileSystemCalls.checkOpenable(path, modes);
            }
        });
        long bits = modes.stream().mapToLong(mode -> 1L << mode.ordinal()).sum();
        team.agree("open", refusal, bits, ThreadLocalRandom.current().nextLong());
        team.requireSame("their modes");
        long token = team.second(0);
        Path path = name.toAbsolutePath();
        OpenFile[] opened = new OpenFile[1];
        try {
            team.together("open", () -> {
                try {
                    opened[0] = new OpenFile(path, modes, team, context.open(path, modes, checked), token);
                } catch (Failure failure) {
                    throw FileSystemCalls.failure("cannot open '" + path + "'", failure);
                }
            });
            opened[0].begin();
            return opened[0];
        } catch (Failure failure) {
            if (opened[0] != null) {
                opened[0].handle.abandon();
            }
            throw failure;
        }
    }

    /** Sets both pointers, on all ranks. */
    void rewind(long position) {
        own.set(position);
        shared.set(position);
    }

    void require(FileMode mode) {
        if (!modes.contains(mode)) {
            throw new Failure(
                    ErrorClass.ACCESS, "'" + path + "' was opened with the modes " + modes + "; add FileMode." + mode);
        }
    }

    void requireRandomAccess() {
        if (modes.contains(FileMode.SEQUENTIAL)) {
            throw new Failure(
                    ErrorClass.ACCESS, "'" + path + "' was opened as SEQUENTIAL; only advance its shared pointer");
        }
    }

    @Override
    public void free() {
        try {
            team.awaitClosers();
            mover.change("closing", handle::free);
            if (modes.contains(FileMode.DELETE_ON_CLOSE)) {
                team.together("delete", () -> {
                    if (team.rank == 0) {
                        FileSystemCalls.delete(path);
                    }
                });
            }
        } finally {
            shared.delete();
            team.close();
        }
    }

    /** The record of the shared pointer stays, since other ranks may still be using it. */
    @Override
    public void abandon() {
        handle.abandon();
    }

    private void begin() {
        mover.measureWindow();
        if (modes.contains(FileMode.APPEND)) {
            long[] size = {0};
            Failure failure = FileTeam.attempt(() -> size[0] = mover.size());
            team.agree("append", failure, 0, size[0]);
            rewind(team.highest());
        }
    }

    private static void check(Set<FileMode> modes) {
        boolean reads = modes.contains(FileMode.READ);
        boolean writes = modes.contains(FileMode.WRITE);
        String remedy = null;
        if (!writes && (modes.contains(FileMode.CREATE) || modes.contains(FileMode.CREATE_NEW))) {
            remedy = "add WRITE to create a file";
        } else if (!reads && !writes) {
            remedy = "add READ, WRITE or both";
        } else if (reads && writes && modes.contains(FileMode.SEQUENTIAL)) {
            remedy = "a SEQUENTIAL file takes either READ or WRITE";
        }
        if (remedy != null) {
            throw new Failure(ErrorClass.ARGUMENT, "the modes " + modes + " do not open a file; " + remedy);
        }
    }
}
