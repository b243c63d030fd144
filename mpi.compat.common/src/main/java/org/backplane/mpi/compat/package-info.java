/** What the two adapters for package {@code mpi} share. It is no API for other bundles. */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.mpi.compat;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
