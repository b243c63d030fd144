package org.backplane.ffi.jna;

import org.backplane.ffi.Ffi;
import org.backplane.ffi.testing.FfiContract;

class JnaFfiTest extends FfiContract {
    @Override
    protected Ffi create() {
        return new JnaFfi();
    }
}
