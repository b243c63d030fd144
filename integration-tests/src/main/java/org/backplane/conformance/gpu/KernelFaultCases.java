package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.assume;

import org.backplane.conformance.Case;
import org.backplane.gpu.Device;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;

/** The last case of all, since nothing works after it. */
final class KernelFaultCases extends Topic {
    KernelFaultCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void anIllegalAddressLosesTheDevice() {
        assume(gpu.name().equals("cuda"), "only CUDA says what an illegal address does");
        // The whole process is spoilt, so the other devices could not be closed afterwards.
        gpu.devices().forEach(Device::reset);
        Source wild = Source.portable("KERNEL void wild(long address) { *(GLOBAL int *) address = 1; }");
        Stream stream = stream();
        Kernel kernel = compile(wild).kernel("wild");
        stream.launch(kernel, ONE, 8L);
        expectFailure(ErrorClass.DEVICE_LOST, "await", stream::await, "JVM must restart", "ILLEGAL_ADDRESS");
        expectFailure(ErrorClass.DEVICE_LOST, "reset", device::reset, "JVM must restart");
        expectFailure(
                ErrorClass.DEVICE_LOST, "allocate", () -> device.allocate(ElementType.INT, 1), "JVM must restart");
    }
}
