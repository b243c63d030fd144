package org.backplane.gpu.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Extent;

/** A device's facts as text. */
final class Reports {
    private static final String UNKNOWN = "not reported";

    private final List<String> lines = new ArrayList<>();

    private Reports(DeviceInfo info) {
        lines.add(title(info));
    }

    static String brief(DeviceInfo info) {
        return title(info) + ", " + mebibytes(info.memoryBytes())
                + info.computeLevel().map(level -> ", compute level " + level).orElse(", no compute level")
                + info.processors()
                        .cores()
                        .map(cores -> ", " + cores + (cores == 1 ? " core" : " cores"))
                        .orElse(", cores " + UNKNOWN)
                + ", driver " + info.driverVersion();
    }

    static String full(DeviceInfo info) {
        Reports report = new Reports(info);
        report.add("Vendor", info.vendor());
        report.add("Driver version", info.driverVersion());
        report.add("Memory", mebibytes(info.memoryBytes()));
        report.add("Compute level", info.computeLevel().map(Object::toString).orElse("none"));
        report.add("Features", info.features().stream().map(Reports::words).collect(Collectors.joining(", ")));
        report.add(info.processors());
        report.add(info.limits());
        report.add(info.textures());
        report.add(info.traits());
        return String.join("\n", report.lines);
    }

    private void add(DeviceInfo.Processors processors) {
        add("Multiprocessors", processors.multiprocessors());
        add("Cores", processors.cores());
        add("Clock", processors.clockMegahertz() + " MHz");
        add("Warp size", processors.warpSize());
        add("Copy engines", processors.copyEngines());
    }

    private void add(DeviceInfo.Limits limits) {
        add("Most threads in a block", limits.blockThreads());
        add("Largest block", limits.block());
        add("Largest grid", limits.grid());
        add("Constant memory", limits.constantBytes() + " bytes");
        add("Shared memory of a block", limits.sharedBytes() + " bytes");
        add("Registers of a block", limits.registers());
        add("Largest pitch", limits.pitchBytes().map(bytes -> bytes + " bytes"));
    }

    private void add(DeviceInfo.Textures textures) {
        Extent rows = textures.layered1d();
        Extent planes = textures.layered2d();
        add("Largest 1D texture", textures.plain1d().x());
        add(
                "Largest 2D texture",
                textures.plain2d().x() + " x " + textures.plain2d().y());
        add("Largest 3D texture", textures.plain3d());
        add("Largest layered 1D texture", rows.x() + ", " + rows.y() + " layers");
        add("Largest layered 2D texture", planes.x() + " x " + planes.y() + ", " + planes.z() + " layers");
        add("Texture alignment", textures.alignmentBytes() + " bytes");
    }

    private void add(DeviceInfo.Traits traits) {
        add("Time limit on kernels", traits.timeLimit());
        add("Integrated with the host", traits.integrated());
        add("Maps page-locked memory", traits.hostMapping());
        add("Concurrent kernels", traits.concurrentKernels());
        add("Error correction (ECC)", traits.errorCorrection());
        add("Unified addressing", traits.unifiedAddressing());
        add("PCI address", traits.pciAddress());
        add("Compute mode", traits.computeMode().map(Reports::words));
    }

    private void add(String label, Object fact) {
        Object known = fact instanceof Optional<?> maybe
                ? maybe.map(Object.class::cast).orElse(UNKNOWN)
                : fact;
        Object text = known instanceof Boolean flag ? (flag ? "yes" : "no") : known;
        lines.add(String.format(Locale.ROOT, "  %-28s%s", label, text.equals("") ? "none" : text));
    }

    private static String title(DeviceInfo info) {
        return info.provider() + " device " + info.index() + ": " + info.name();
    }

    private static String mebibytes(long bytes) {
        return (bytes >> 20) + " MiB";
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
