package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.Optional;
import org.backplane.ffi.NativeLibrary;
import org.osgi.framework.Version;

/**
 * A library that has been loaded and has answered as one of its vendor's.
 *
 * @param launcher the program that starts its jobs, if that is installed beside it
 */
public record Installation(NativeLibrary library, Version version, Optional<Path> launcher) {}
