/**
 * What lies behind a span, for those who write providers. Applications have no use for this package, and its misuse can
 * crash the JVM.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.memory.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
