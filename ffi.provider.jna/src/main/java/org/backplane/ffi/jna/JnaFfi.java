package org.backplane.ffi.jna;

import java.util.Optional;
import org.backplane.ffi.ArrayPinning;
import org.backplane.ffi.core.AbstractFfi;

/** The service on JNA. Outside OSGi, construct it. */
public final class JnaFfi extends AbstractFfi {
    static final String NAME = "jna";

    public JnaFfi() {
        super(new JnaBackend());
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
