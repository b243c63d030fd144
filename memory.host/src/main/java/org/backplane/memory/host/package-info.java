/**
 * Gives C an address for any span, for providers that call a C library. Start at
 * {@link org.backplane.memory.host.HostAccess}.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.memory.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
