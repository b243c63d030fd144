package org.backplane.mpi;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The verbs that move data between a span and a {@link ParallelFile} (section 13.4), at a position of the rank's view
 * or at a pointer. A span may have any size. It must be whole units of the view, and of the view's element type unless
 * that is {@link ElementType#BYTE}.
 *
 * <p>The {@linkplain Status#count() count} of the status is in the span's elements. A read that meets the end of the
 * file gives the whole units before that, and changes no other element. A write stores everything, or throws.
 *
 * <p>The verbs that end in {@code All} are collective, so that the library can join the ranks' pieces. With
 * {@link FilePointer#SHARED} they place the pieces in the order of ranks.
 *
 * @param <R> {@link Status} for blocking calls, else {@link Request}
 */
@ProviderType
public interface FileOperations<R> {
    R read(Span<?> data, long position);

    R read(Span<?> data, FilePointer pointer);

    R write(Span<?> data, long position);

    R write(Span<?> data, FilePointer pointer);

    R readAll(Span<?> data, long position);

    R readAll(Span<?> data, FilePointer pointer);

    R writeAll(Span<?> data, long position);

    R writeAll(Span<?> data, FilePointer pointer);
}
