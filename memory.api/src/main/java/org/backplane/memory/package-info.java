/** Describes memory once, for every operation that moves data. Start at {@link org.backplane.memory.Span}. */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.memory;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
