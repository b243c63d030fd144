/**
 * Computes on GPUs, whoever makes them. Start at {@link org.backplane.gpu.Gpu}.
 *
 * <p>Any thread, virtual or not, can use any object, also while other threads do. What is closed, or was made before
 * its device was reset, is stale: using it throws. A call that is refused or fails throws
 * {@link org.backplane.gpu.GpuException} and leaves the device usable, unless it says that the device is lost. The
 * methods of a span keep their own exceptions for wrong arguments and closed memory, and a null may give a
 * {@link java.lang.NullPointerException}.
 *
 * <p>A kernel is native code. Its arguments are checked, but not what it does with them.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.gpu;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
