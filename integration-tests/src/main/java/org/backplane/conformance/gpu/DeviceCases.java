package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Feature;
import org.backplane.memory.ElementType;

/** Finding, selecting and describing devices. */
final class DeviceCases extends Topic {
    DeviceCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void areNumberedFromZero() {
        expect(gpu.deviceCount() >= 1, "there is a device");
        for (int index = 0; index < gpu.deviceCount(); index++) {
            expectEqual(gpu.device(index), gpu.devices().get(index));
            expectEqual(gpu.device(index).info().index(), index);
            expectEqual(gpu.device(index).info().provider(), gpu.name());
        }
    }

    @Case
    void selectionBelongsToTheThread() {
        int last = gpu.deviceCount() - 1;
        int other = device.info().index() == last ? 0 : last;
        expectEqual(gpu.select(other), gpu.device(other));
        expectEqual(gpu.current(), gpu.device(other));
        expectEqual(Background.call(gpu::current).await(), device);
    }

    @Case
    void aWrongIndexChangesNothing() {
        for (int index : new int[] {-1, gpu.deviceCount(), Integer.MAX_VALUE}) {
            refused(ErrorClass.ARGUMENT, "device", () -> gpu.device(index), "no device " + index);
            refused(ErrorClass.ARGUMENT, "select", () -> gpu.select(index), "0 to " + (gpu.deviceCount() - 1));
            expectEqual(gpu.current(), device);
        }
    }

    @Case
    void featuresFollowTheComputeLevel() {
        Optional<ComputeLevel> own = device.info().computeLevel();
        for (int level : new int[] {10, 11, 12, 13, 20, 21, 30, 35, 50, 75, 86, 90, 100, 120, 990}) {
            boolean reached =
                    own.isPresent() && own.get().major() * 10 + own.get().minor() >= level;
            expectEqual(device.supports(new ComputeLevel(level / 10, level % 10)), reached);
        }
        if (gpu.name().equals("cuda")) {
            for (Feature feature : Feature.values()) {
                expectEqual(device.supports(feature), device.supports(feature.level()));
            }
        }
        expect(device.supports(Feature.GLOBAL_ATOMICS), "every device of this century has atomics");
    }

    @Case
    void factsArePlausible() {
        DeviceInfo info = device.info();
        expect(
                !info.name().isBlank()
                        && !info.vendor().isBlank()
                        && !info.driverVersion().isBlank(),
                "names in " + info);
        expect(info.memoryBytes() >= 1 << 28, "256 MiB in " + info);
        expect(info.processors().multiprocessors() >= 1, "a multiprocessor in " + info);
        expect(info.processors().clockMegahertz() < 10_000, "a clock in megahertz in " + info);
        expect(info.limits().blockThreads() >= 256 && info.limits().sharedBytes() >= 1 << 14, "room in " + info);
        expect(Extent.of(BLOCK).fitsIn(info.limits().block()), "room for a block in " + info);
    }

    @Case
    void reportsLeaveNoFactOut() {
        DeviceInfo info = device.info();
        String brief = device.shortReport();
        expectEqual(brief.lines().count(), 1L);
        for (String part : List.of(
                "device " + info.index(),
                info.name(),
                (info.memoryBytes() >> 20) + " MiB",
                "level",
                "core",
                info.driverVersion())) {
            expect(brief.contains(part), brief + " shows " + part);
        }
        // The provider, the index and the name share the first line.
        expectEqual(device.longReport().lines().count(), facts(DeviceInfo.class) - 2);
    }

    @Case
    void spansCrossBetweenDevices() {
        assume(gpu.deviceCount() > 1, "it needs two devices");
        Device second = gpu.device((device.info().index() + 1) % gpu.deviceCount());
        try (DeviceAllocation<Integer> there = second.allocate(ElementType.INT, 3)) {
            stream().copy(ints(1, 2, 3), there.span());
            expectEqual(read(there.span()), ramp(1, 3));
            refused(ErrorClass.ARGUMENT, "fill", () -> stream().fill(there.span(), 0), "not in this device's memory");
            device.reset();
            expectEqual(read(there.span()), ramp(1, 3));
        }
    }

    private static long facts(Class<?> type) {
        return Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .mapToLong(part -> DeviceInfo.class.equals(part.getEnclosingClass()) ? facts(part) : 1)
                .sum();
    }
}
