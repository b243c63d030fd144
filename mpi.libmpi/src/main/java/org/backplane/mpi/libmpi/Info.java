package org.backplane.mpi.libmpi;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongToIntFunction;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/** An {@code MPI_Info}, which lives only within one call. */
record Info(Library library, long handle) implements AutoCloseable {
    /** The hints that the core has checked, or {@code MPI_INFO_NULL} if there are none. */
    static Info of(Library library, Map<String, String> hints) {
        return hints.isEmpty() ? new Info(library, library.value(Constant.MPI_INFO_NULL)) : made(library, hints);
    }

    /** As {@link #of}, for a function that refuses {@code MPI_INFO_NULL}. */
    static Info made(Library library, Map<String, String> hints) {
        hints.forEach((key, value) -> {
            checkLength("the hint's key '" + key + "'", key, library.intValue(Constant.MPI_MAX_INFO_KEY));
            checkLength("the value of the hint '" + key + "'", value, library.intValue(Constant.MPI_MAX_INFO_VAL));
        });
        Info info = new Info(library, library.askHandle(library.c::MPI_Info_create));
        try (Arguments arguments = library.arguments()) {
            hints.forEach((key, value) ->
                    library.check(library.c.MPI_Info_set(info.handle, arguments.text(key), arguments.text(value))));
            return info;
        } catch (Failure failure) {
            info.close();
            throw failure;
        }
    }

    /** The hints that a function reports, whose last argument points to the info that it makes. */
    static Map<String, String> read(Library library, LongToIntFunction function) {
        Functions c = library.c;
        int room = library.intValue(Constant.MPI_MAX_INFO_VAL);
        Map<String, String> hints = new TreeMap<>();
        try (Info info = new Info(library, library.askHandle(function));
                Arguments arguments = library.arguments()) {
            long key = arguments.room(library.intValue(Constant.MPI_MAX_INFO_KEY) + 1);
            long value = arguments.room(room + 1);
            int count = info.isNull() ? 0 : library.askInt(result -> c.MPI_Info_get_nkeys(info.handle, result));
            for (int i = 0; i < count; i++) {
                library.check(c.MPI_Info_get_nthkey(info.handle, i, key));
                if (library.askInt(flag -> c.MPI_Info_get(info.handle, key, room, value, flag)) != 0) {
                    hints.put(
                            library.access.ffi().string(key),
                            library.access.ffi().string(value));
                }
            }
        }
        return Collections.unmodifiableMap(hints);
    }

    @Override
    public void close() {
        if (!isNull()) {
            library.withHandle(handle, library.c::MPI_Info_free);
        }
    }

    private boolean isNull() {
        return handle == library.value(Constant.MPI_INFO_NULL);
    }

    /** Some libraries count the NUL in their limit. */
    private static void checkLength(String what, String text, int limit) {
        if (text.getBytes(StandardCharsets.UTF_8).length >= limit) {
            throw new Failure(
                    ErrorClass.ARGUMENT, what + " is too long for this library; it may have " + (limit - 1) + " bytes");
        }
    }
}
