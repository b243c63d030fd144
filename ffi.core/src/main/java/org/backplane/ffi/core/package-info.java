/** What the FFI providers share. A provider implements {@link org.backplane.ffi.core.Backend}. */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.ffi.core;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
