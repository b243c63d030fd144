package org.backplane.gpu.cuda;

import java.util.List;
import java.util.stream.IntStream;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.DeviceInfo.ComputeMode;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.GpuProvider;

/** The devices of one driver. */
final class CudaProvider implements GpuProvider {
    static final String NAME = "cuda";

    private final Driver driver;
    private final NvrtcSearch search;
    private final List<DeviceInfo> devices;

    CudaProvider(Driver driver, NvrtcSearch search) {
        this.driver = driver;
        this.search = search;
        this.devices = IntStream.range(0, driver.deviceCount())
                .mapToObj(index -> new Facts(driver, index).info())
                .toList();
    }

    @Override
    public List<DeviceInfo> devices() {
        return devices;
    }

    @Override
    public Context open(int index) {
        Facts facts = new Facts(driver, index);
        // The driver would only say that its error is unknown.
        if (facts.computeMode().orElse(ComputeMode.SHARED) == ComputeMode.PROHIBITED) {
            throw new Failure(
                    ErrorClass.UNSUPPORTED,
                    "the device's compute mode prohibits its use; nvidia-smi --compute-mode=DEFAULT changes that");
        }
        return new CudaContext(driver, facts.device(), new Compiler(driver, search, facts.level()));
    }
}
