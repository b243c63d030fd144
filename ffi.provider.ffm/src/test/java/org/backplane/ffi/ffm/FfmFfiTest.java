package org.backplane.ffi.ffm;

import static org.assertj.core.api.Assertions.assertThat;

import org.backplane.ffi.Ffi;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.ffi.testing.FfiContract;
import org.backplane.ffi.testing.Fixture;
import org.junit.jupiter.api.Test;

class FfmFfiTest extends FfiContract {
    @Override
    protected Ffi create() {
        return new FfmFfi();
    }

    @Test
    void bothProvidersOpenTheSameInstance() {
        Fixture throughJna = new JnaFfi().open(library.path().toString()).bind(Fixture.class);
        assertThat(fixture.count() + 1).isEqualTo(throughJna.count());
    }
}
