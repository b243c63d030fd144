/**
 * The GPU provider on OpenCL 2.0 or later.
 *
 * <p>Device memory is coarse-grained shared virtual memory. Unlike a buffer object it has addresses, so that any slice
 * of a span can be passed to a kernel.
 */
@NullMarked
package org.backplane.gpu.opencl;

import org.jspecify.annotations.NullMarked;
