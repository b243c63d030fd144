/**
 * Calls C libraries through Java interfaces. Start at {@link org.backplane.ffi.Ffi}.
 *
 * <p>This package is for those who write providers. It deals in raw addresses, so a mistake here can crash the JVM.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.ffi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
