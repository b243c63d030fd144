package org.backplane.benchmarks.gpu;

import org.backplane.gpu.DeviceInfo;

/**
 * What every contender is given.
 *
 * @param kernel the source of {@code add(sum, n)}, in the vendor's language
 * @param bytes the size of the memory for copies
 */
public record Setup(DeviceInfo device, String kernel, int bytes) {}
