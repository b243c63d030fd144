package org.backplane.ffi.ffm;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.backplane.ffi.ArrayPinning;
import org.backplane.ffi.core.AbstractFfi;

/** The service on {@code java.lang.foreign}. Outside OSGi, construct it. */
public final class FfmFfi extends AbstractFfi {
    static final String NAME = "ffm";

    private volatile Optional<ArrayPinning> pinning = Optional.empty();
    private volatile boolean pinningIsKnown;

    public FfmFfi() {
        super(new FfmBackend());
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<ArrayPinning> pinning() {
        if (!pinningIsKnown) {
            // Two threads may each make one; either undoes the other's pins.
            pinning = findPinning();
            pinningIsKnown = true;
        }
        return pinning;
    }

    private static Optional<ArrayPinning> findPinning() {
        try {
            HotSpotDiagnosticMXBean hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            // Checked JNI hands out a copy of the array.
            boolean pinsRegions = hotSpot != null && isOn(hotSpot, "UseG1GC") && !isOn(hotSpot, "CheckJNICalls");
            return pinsRegions ? Optional.of(new G1Pinning()) : Optional.empty();
        } catch (IllegalArgumentException | LinkageError absent) {
            // This is not HotSpot, or JNA or the module jdk.management is missing.
            return Optional.empty();
        }
    }

    private static boolean isOn(HotSpotDiagnosticMXBean hotSpot, String flag) {
        return Boolean.parseBoolean(hotSpot.getVMOption(flag).getValue());
    }
}
