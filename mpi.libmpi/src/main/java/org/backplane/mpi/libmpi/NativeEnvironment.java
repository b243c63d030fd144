package org.backplane.mpi.libmpi;

import java.util.OptionalInt;
import org.backplane.mpi.Environment;
import org.backplane.mpi.StandardVersion;

/** What an initialised library says about itself and the job. */
record NativeEnvironment(Library library) implements Environment {
    /** The longest {@code MPI_MAX_PROCESSOR_NAME} of any vendor. */
    static final int LONGEST_NAME = 256;

    @Override
    public String processorName() {
        return text(LONGEST_NAME, library.c::MPI_Get_processor_name);
    }

    @Override
    public double time() {
        return library.c.MPI_Wtime();
    }

    @Override
    public double timeResolution() {
        return library.c.MPI_Wtick();
    }

    @Override
    public boolean isTimeGlobal() {
        return attribute(Constant.MPI_WTIME_IS_GLOBAL).orElse(0) != 0;
    }

    @Override
    public StandardVersion standardVersion() {
        try (Arguments arguments = library.arguments()) {
            long major = arguments.ints(0);
            int minor = library.askInt(result -> library.c.MPI_Get_version(major, result));
            return new StandardVersion(arguments.intAt(major), minor);
        }
    }

    @Override
    public String libraryVersion() {
        return text(Discovery.LONGEST_VERSION, library.c::MPI_Get_library_version);
    }

    @Override
    public OptionalInt applicationNumber() {
        return attribute(Constant.MPI_APPNUM);
    }

    @Override
    public OptionalInt universeSize() {
        return attribute(Constant.MPI_UNIVERSE_SIZE);
    }

    /** One of the numbers that the library keeps with the world, none of which is negative if it is known. */
    OptionalInt attribute(Constant key) {
        try (Arguments arguments = library.arguments()) {
            long value = arguments.room(Long.BYTES);
            int found = library.askInt(flag -> library.c.MPI_Comm_get_attr(
                    library.value(Constant.MPI_COMM_WORLD), library.intValue(key), value, flag));
            int number = found == 0 ? -1 : arguments.intAt(arguments.pointerAt(value));
            return number < 0 ? OptionalInt.empty() : OptionalInt.of(number);
        }
    }

    private String text(int longest, TextFunction function) {
        try (Arguments arguments = library.arguments()) {
            long text = arguments.room(longest + 1);
            library.askInt(length -> function.call(text, length));
            return library.access.ffi().string(text).strip();
        }
    }

    /** A C call that writes a text and its length. */
    @FunctionalInterface
    private interface TextFunction {
        int call(long text, long length);
    }
}
