package org.backplane.ffi.ffm;

import java.util.Optional;
import org.backplane.ffi.ArrayPinning;
import org.backplane.ffi.core.AbstractFfi;

/** The service on {@code java.lang.foreign}. Outside OSGi, construct it. */
public final class FfmFfi extends AbstractFfi {
    static final String NAME = "ffm";

    public FfmFfi() {
        super(new FfmBackend());
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<ArrayPinning> pinning() {
        return Optional.empty();
    }
}
