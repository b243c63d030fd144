/**
 * The GPU provider on the CUDA driver API. Devices, memory, PTX and cubins need only the driver; source code also needs
 * NVRTC.
 */
@NullMarked
package org.backplane.gpu.cuda;

import org.jspecify.annotations.NullMarked;
