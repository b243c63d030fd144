package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.Optional;
import org.backplane.ffi.NativeLibrary;

/**
 * A library that has been loaded and has answered as one of its vendor's.
 *
 * @param launcher the program that starts its jobs, if that is installed beside it
 * @param ranking the service ranking, which depends on where the library was found
 */
public record Installation(NativeLibrary library, Release release, Optional<Path> launcher, int ranking) {}
