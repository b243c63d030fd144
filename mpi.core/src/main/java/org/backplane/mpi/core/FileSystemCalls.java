package org.backplane.mpi.core;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.spi.Failure;

/** What is asked of the operating system directly, because libraries get it wrong or hide the cause of a failure. */
final class FileSystemCalls {
    /** Libraries append to a name in buffers of {@code PATH_MAX} bytes. */
    private static final int LONGEST_PATH = 4000;

    private static final int PIECE = 1 << 20;
    private static final Pattern FULL = Pattern.compile("No space left|File too large|[Qq]uota");

    private FileSystemCalls() {}

    /** The absolute form of a path that a C library can open. */
    static Path absolute(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw new Failure(ErrorClass.ARGUMENT, "'" + path + "' is not a path of the default file system");
        }
        Path absolute = path.toAbsolutePath();
        if (absolute.toString().getBytes(StandardCharsets.UTF_8).length > LONGEST_PATH) {
            throw new Failure(ErrorClass.ARGUMENT, "the path is too long; it may have " + LONGEST_PATH + " bytes");
        }
        return absolute;
    }

    /** Finds the usual reasons why a file cannot be opened, and changes nothing. */
    static void checkOpenable(Path path, Set<FileMode> modes) {
        try {
            refuseFolder(path);
            boolean exclusive = modes.contains(FileMode.CREATE_NEW);
            if (exclusive && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new FileAlreadyExistsException(path.toString());
            }
            if ((exclusive || modes.contains(FileMode.CREATE)) && Files.notExists(path)) {
                access(Objects.requireNonNull(path.getParent()), AccessMode.WRITE);
                return;
            }
            if (modes.contains(FileMode.READ)) {
                access(path, AccessMode.READ);
            }
            if (modes.contains(FileMode.WRITE)) {
                access(path, AccessMode.WRITE);
            }
        } catch (IOException e) {
            throw failure("cannot open '" + path + "'", e);
        }
    }

    static void delete(Path path) {
        refuseFolder(path);
        try {
            Files.delete(path);
        } catch (IOException e) {
            throw failure("cannot delete '" + path + "'", e);
        }
    }

    /** Writes the first bytes of a file as they are, or as zeros beyond its end, so that they all have storage. */
    static void preallocate(Path path, long bytes) {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            if (Files.isRegularFile(path)
                    && bytes - file.size() > Files.getFileStore(path).getUsableSpace()) {
                throw new IOException("No space left on device");
            }
            ByteBuffer piece = ByteBuffer.allocate((int) Math.min(bytes, PIECE));
            for (long at = 0; at < bytes; ) {
                int read = file.read(piece.clear().limit((int) Math.min(PIECE, bytes - at)), at);
                if (read <= 0) {
                    Arrays.fill(piece.array(), (byte) 0);
                }
                at += file.write(read > 0 ? piece.flip() : piece, at);
            }
        } catch (IOException e) {
            throw failure("cannot reserve " + bytes + " bytes for '" + path + "'", e);
        }
    }

    /**
     * Explains a write that has failed or fallen short, by repeating that of its last byte. Closing the file again also
     * ends the lock that ROMIO has left on it, for which the other ranks would wait for good.
     */
    static Failure explainWrite(Path path, long offset, byte last, Failure reported) {
        String what = "cannot write up to byte " + offset + " of '" + path + "'";
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(new byte[] {last}), offset);
        } catch (IOException e) {
            return failure(what, e);
        }
        return failure(what + ", as when the disk is full", reported);
    }

    /** A failure of the library or the system, with the class that its cause suggests. */
    static Failure failure(String what, Exception cause) {
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof NoSuchFileException) {
            return new Failure(ErrorClass.NO_SUCH_FILE, what + ": '" + reason + "' does not exist", cause);
        }
        if (cause instanceof FileAlreadyExistsException) {
            return new Failure(ErrorClass.FILE_EXISTS, what + ": it exists already; use CREATE to accept that", cause);
        }
        if (cause instanceof AccessDeniedException || reason.contains("Read-only file system")) {
            return new Failure(ErrorClass.ACCESS, what + ": permission is denied for " + reason, cause);
        }
        if (cause instanceof IOException && Thread.currentThread().isInterrupted()) {
            return new Failure(ErrorClass.INTERRUPTED, what + ": the thread was interrupted", cause);
        }
        if (cause instanceof Failure failure && failure.errorClass() != ErrorClass.OTHER) {
            return new Failure(failure.errorClass(), what + ": " + reason, cause.getCause());
        }
        return new Failure(
                FULL.matcher(reason).find() ? ErrorClass.NO_SPACE : ErrorClass.IO, what + ": " + reason, cause);
    }

    private static void refuseFolder(Path path) {
        if (Files.isDirectory(path)) {
            throw new Failure(ErrorClass.FILE, "'" + path + "' is a folder; name a file");
        }
    }

    private static void access(Path path, AccessMode mode) throws IOException {
        path.getFileSystem().provider().checkAccess(path, mode);
    }
}
