package org.backplane.gpu.core;

import java.util.List;
import java.util.Objects;
import org.backplane.gpu.Device;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.GpuException;

/** One owner's view of a provider's devices. */
final class CoreGpu implements Gpu {
    private final List<Device> devices;
    private final int usual;

    /** Holds only a class of the JDK, so that a long-lived thread keeps no bundle alive. */
    private final ThreadLocal<Integer> selected;

    CoreGpu(List<Site> sites, Owner owner, ThreadLocal<Integer> selected, int hostRank) {
        this.devices =
                sites.stream().<Device>map(site -> new CoreDevice(site, owner)).toList();
        this.selected = selected;
        this.usual = hostRank % sites.size();
    }

    @Override
    public String name() {
        return devices.get(0).info().provider();
    }

    @Override
    public List<Device> devices() {
        return devices;
    }

    @Override
    public Device device(int index) {
        return find("device", index);
    }

    @Override
    public Device select(int index) {
        Device device = find("select", index);
        selected.set(index);
        return device;
    }

    @Override
    public Device current() {
        return devices.get(Objects.requireNonNullElse(selected.get(), usual));
    }

    @Override
    public String toString() {
        return name();
    }

    private Device find(String operation, int index) {
        if (index < 0 || index >= devices.size()) {
            String detail = "there is no device " + index + "; the indexes are 0 to " + (devices.size() - 1);
            throw new GpuException(ErrorClass.ARGUMENT, operation, name(), detail, null);
        }
        return devices.get(index);
    }
}
