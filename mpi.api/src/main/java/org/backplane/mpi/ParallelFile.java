package org.backplane.mpi;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A file that the ranks of a communicator have opened together (chapter 13). It may outlive the communicator.
 *
 * <p>Any thread may call it, but only one at a time may be in a collective call. If a blocking collective call fails on
 * one rank it throws on all, and the file and the communicator stay usable.
 */
@ProviderType
public interface ParallelFile extends FileOperations<Status>, AutoCloseable {
    /**
     * The verbs as requests, which run in the background in the order of their starts, and cannot be cancelled. Each
     * rank does its own part of a collective one, and hears only of its own failure. Starting one at the shared pointer
     * waits until all ranks have done so.
     */
    FileOperations<Request> async();

    /** The absolute path. */
    Path path();

    Set<FileMode> modes();

    /** The ranks that have opened the file. */
    Group group();

    /** The size in bytes. */
    long size();

    /** Cuts the file short, or lengthens it. Collective, with one size on all ranks. */
    void resize(long bytes);

    /** Reserves storage for the first bytes, and lengthens the file to have them. Collective, with one size. */
    void preallocate(long bytes);

    /**
     * Waits for this rank's requests, and puts what has been written on the storage device. Afterwards every rank reads
     * what any has written before. Collective.
     */
    void sync();

    boolean isAtomic();

    /** Asks the library to keep overlapping accesses of up to 1 GiB from mixing. Collective, with one value. */
    void setAtomic(boolean atomic);

    /** The hints that the library uses. */
    Map<String, String> hints();

    /** Gives the library hints, any of which it may ignore. Collective. */
    void setHints(Map<String, String> hints);

    FileView view();

    /** As {@link #setView(FileView, Map)}, with no hints. */
    default void setView(FileView view) {
        setView(view, Map.of());
    }

    /**
     * Waits for this rank's requests, changes its view, and sets both pointers to 0. Collective; the views may differ
     * in their displacements and layouts.
     */
    void setView(FileView view, Map<String, String> hints);

    /** Where in the file a position of this rank's view is, in bytes. */
    long byteOffset(long position);

    long position(FilePointer pointer);

    /** As {@link #seek(FilePointer, FilePointer.Origin, long)}, from the start of the view. */
    default void seek(FilePointer pointer, long position) {
        seek(pointer, FilePointer.Origin.START, position);
    }

    /** Moves a pointer. For the shared one it is collective, with the same arguments on all ranks. */
    void seek(FilePointer pointer, FilePointer.Origin origin, long distance);

    /**
     * Waits for this rank's requests and for the other ranks, and closes the file. Closing again does nothing. When an
     * exception is leaving a try-with-resources block, it waits only as {@link AnyWindow#close()} does then.
     */
    @Override
    void close();
}
