package org.backplane.ffi.jna;

import org.backplane.ffi.testing.BundleContract;

class JnaBundleTest extends BundleContract {
    JnaBundleTest() {
        super("jna", JnaFfi.class);
    }
}
