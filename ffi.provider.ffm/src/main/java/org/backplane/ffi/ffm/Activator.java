package org.backplane.ffi.ffm;

import org.backplane.ffi.Ffi;
import org.backplane.ffi.core.ProviderActivator;
import org.osgi.annotation.bundle.Capability;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.Constants;

/** Offers the FFM provider, ranked above JNA's. */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
@Capability(
        namespace = "osgi.service",
        effective = "active",
        attribute = {"objectClass:List<String>=\"org.backplane.ffi.Ffi\"", "ffi.provider=ffm"})
public final class Activator extends ProviderActivator {
    public Activator() {
        super(FfmFfi.NAME, 100);
    }

    @Override
    protected Ffi create() {
        return new FfmFfi();
    }

    @Override
    protected String library() {
        return "java.lang.foreign";
    }

    @Override
    protected String version() {
        return System.getProperty("java.version");
    }

    @Override
    protected String remedy() {
        return "Start Java with --enable-native-access=ALL-UNNAMED";
    }
}
