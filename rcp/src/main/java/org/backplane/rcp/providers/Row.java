package org.backplane.rcp.providers;

import org.backplane.diagnosis.Diagnosis;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceInfo;

/**
 * One provider or device, as text.
 *
 * @param details what is shown when the row is selected
 */
record Row(boolean works, String kind, String name, String summary, String details) {
    private static final double GIB = 1 << 30;

    static Row of(Diagnosis diagnosis) {
        String summary = diagnosis instanceof Diagnosis.Unavailable unavailable
                ? unavailable.problem().lines().findFirst().orElse("")
                : ((Diagnosis.Available) diagnosis).version();
        return new Row(
                diagnosis instanceof Diagnosis.Available,
                diagnosis.kind(),
                diagnosis.provider(),
                summary,
                diagnosis.describe());
    }

    static Row of(Device device) {
        DeviceInfo info = device.info();
        String summary = String.format("%.1f GiB, %s", info.memoryBytes() / GIB, info.name());
        return new Row(true, "device", info.provider() + " " + info.index(), summary, device.longReport());
    }
}
