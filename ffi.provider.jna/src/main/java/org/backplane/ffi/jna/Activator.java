package org.backplane.ffi.jna;

import com.sun.jna.Native;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.core.ProviderActivator;
import org.osgi.annotation.bundle.Capability;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** Offers the JNA provider. */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
@Capability(
        namespace = "osgi.service",
        effective = "active",
        attribute = {"objectClass:List<String>=\"org.backplane.ffi.Ffi\"", "ffi.provider=jna"})
public final class Activator extends ProviderActivator {
    private static final int FIRST_JAVA_WITH_FFM = 22;

    public Activator() {
        super(JnaFfi.NAME, 0);
    }

    @Override
    protected Ffi create() {
        return new JnaFfi();
    }

    @Override
    protected String library() {
        return "JNA";
    }

    @Override
    protected String version() {
        // Native.VERSION would be the version that this class was compiled against.
        return String.valueOf(Native.class.getPackage().getImplementationVersion())
                .replaceFirst(" .*", "");
    }

    @Override
    protected String remedy() {
        return "Set the system property jna.tmpdir to a folder where JNA may write and load its native library, "
                + "and start Java with --enable-native-access=ALL-UNNAMED";
    }

    /** Trying JNA means unpacking and loading its native library, which would slow every start for nothing. */
    @Override
    protected boolean isReserve(BundleContext context) {
        if (Runtime.version().feature() >= FIRST_JAVA_WITH_FFM) {
            for (Bundle bundle : context.getBundles()) {
                if ("org.backplane.ffi.provider.ffm".equals(bundle.getSymbolicName())) {
                    return true;
                }
            }
        }
        return false;
    }
}
