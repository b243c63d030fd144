package org.backplane.mpi.openmpi;

import java.nio.file.Path;
import org.backplane.mpi.libmpi.VendorContract;
import org.junit.jupiter.api.Nested;

class OpenMpiAbiTest {
    private static final Path DEBIAN =
            Path.of("/usr/lib", System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu", "openmpi");

    @Nested
    class Version4 extends Contract {
        Version4() {
            super(DEBIAN);
        }
    }

    @Nested
    class Version5 extends Contract {
        Version5() {
            super(conda("openmpi5"));
        }
    }

    abstract static class Contract extends VendorContract {
        Contract(Path prefix) {
            super(
                    new OpenMpi(),
                    prefix.resolve("include/mpi.h"),
                    prefix.resolve("lib/libmpi.so"),
                    "-DOMPI_SKIP_MPICXX");
        }

        @Override
        protected String setLength() {
            return "s._ucount = n";
        }
    }
}
