/**
 * What a GPU provider implements. Start at {@link org.backplane.gpu.spi.GpuProvider}.
 *
 * <p>The core has checked every argument, passes no empty range, and closes each object once, when no call and no
 * enqueued work uses it. It closes a context last. Calls come from any thread and may overlap, so a provider binds its
 * context to the thread in each call. A provider reports errors as {@link org.backplane.gpu.spi.Failure}.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.gpu.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
