package org.backplane.gpu;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * The facts about a device that never change. One that its provider cannot learn is empty.
 *
 * @param index its place in {@link Gpu#devices()}
 */
public record DeviceInfo(
        String provider,
        int index,
        String name,
        String vendor,
        String driverVersion,
        long memoryBytes,
        Optional<ComputeLevel> computeLevel,
        Set<Feature> features,
        Processors processors,
        Limits limits,
        Textures textures,
        Traits traits) {
    public DeviceInfo {
        Set<Feature> ordered = EnumSet.noneOf(Feature.class);
        ordered.addAll(features);
        features = Collections.unmodifiableSet(ordered);
    }

    /**
     * What does the computing.
     *
     * @param multiprocessors OpenCL's compute units
     * @param cores those of all multiprocessors together
     * @param copyEngines how many copies can run beside kernels
     */
    public record Processors(
            int multiprocessors,
            Optional<Integer> cores,
            int clockMegahertz,
            Optional<Integer> warpSize,
            Optional<Integer> copyEngines) {}

    /**
     * The most that a launch or a copy can have.
     *
     * @param blockThreads the threads of one block, in all
     * @param block the threads of one block, in each dimension
     * @param grid the blocks of one grid
     * @param sharedBytes the memory that one block shares
     * @param registers those of one block
     * @param pitchBytes the distance between the rows of a two-dimensional copy
     */
    public record Limits(
            int blockThreads,
            Extent block,
            Extent grid,
            long constantBytes,
            long sharedBytes,
            Optional<Integer> registers,
            Optional<Long> pitchBytes) {}

    /**
     * The largest textures, or OpenCL images, which are 0 where there are none.
     *
     * @param layered1d the width, and in {@code y} the layers
     * @param layered2d the width and height, and in {@code z} the layers
     * @param alignmentBytes what must divide a texture's address
     */
    public record Textures(
            Extent plain1d, Extent plain2d, Extent plain3d, Extent layered1d, Extent layered2d, int alignmentBytes) {}

    /**
     * How the device is built and set up.
     *
     * @param timeLimit whether a kernel that runs for long is stopped
     * @param integrated whether its memory is the host's
     * @param hostMapping whether kernels can reach page-locked host memory
     * @param errorCorrection whether its memory has ECC switched on
     * @param unifiedAddressing whether it shares one address space with the host
     * @param pciAddress as in {@code 0000:3b:00.0}
     */
    public record Traits(
            Optional<Boolean> timeLimit,
            boolean integrated,
            Optional<Boolean> hostMapping,
            Optional<Boolean> concurrentKernels,
            boolean errorCorrection,
            boolean unifiedAddressing,
            Optional<String> pciAddress,
            Optional<ComputeMode> computeMode) {}

    /** Who may use the device. */
    public enum ComputeMode {
        /** Any number of processes at once. */
        SHARED,
        EXCLUSIVE_PROCESS,
        PROHIBITED
    }
}
