package org.backplane.mpi.libmpi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.backplane.memory.host.Block;

/**
 * Frees an abandoned window just before MPI is finalised, when waiting for the other ranks costs nothing more; see
 * {@link Quirk#WANTS_WINDOWS_FREED}. First all access epochs end, and then the windows go in the order of their making.
 */
final class LastCalls {
    private final Library library;
    private final Residence residence;
    private final long win;
    private final Object handle;

    LastCalls(Library library, long win) {
        this.library = library;
        this.residence = Residence.of(library.file);
        this.win = win;
        this.handle = library.handleBytes == Long.BYTES ? (Object) win : (Object) (int) win;
    }

    void endAccess(NativePassage.Kind kind, int locked) {
        if (kind == NativePassage.Kind.START) {
            call(Long.MIN_VALUE, "MPI_Win_complete", handle);
        } else if (kind == NativePassage.Kind.LOCK && locked < 0) {
            call(Long.MIN_VALUE, "MPI_Win_unlock_all", handle);
        } else if (kind == NativePassage.Kind.LOCK) {
            call(Long.MIN_VALUE, "MPI_Win_unlock", locked, handle);
        }
    }

    /**
     * {@code made} is the time of the window's making. Every rank fences, since any one may have operations pending.
     */
    void free(long made, boolean posted) {
        if (posted) {
            call(made, "MPI_Win_wait", handle);
        }
        call(made, "MPI_Win_fence", library.intValue(Constant.MPI_MODE_NOSUCCEED), handle);
        Block forGood = library.access.borrow(Long.BYTES);
        Library.putHandle(forGood.buffer(), 0, library.handleBytes, win);
        call(made, "MPI_Win_free", forGood.address());
    }

    private void call(long order, String function, Object... arguments) {
        MethodType type = MethodType.methodType(
                        int.class,
                        Arrays.stream(arguments).<Class<?>>map(Object::getClass).toList())
                .unwrap();
        residence.callLast(order, MethodHandles.insertArguments(library.file.link(function, type), 0, arguments));
    }
}
