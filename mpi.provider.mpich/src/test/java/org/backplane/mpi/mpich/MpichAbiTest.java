package org.backplane.mpi.mpich;

import java.nio.file.Path;
import org.backplane.mpi.libmpi.VendorContract;
import org.junit.jupiter.api.Nested;

/** conda-forge has no header for Intel MPI, so only the conformance suite shows that the table holds for it too. */
class MpichAbiTest {
    private static final String PLATFORM = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";

    @Nested
    class Version4 extends Contract {
        Version4() {
            super(Path.of("/usr/include", PLATFORM, "mpich/mpi.h"), Path.of("/usr/lib", PLATFORM, "libmpich.so"));
        }
    }

    @Nested
    class Version5 extends Contract {
        Version5() {
            super(conda("mpich5").resolve("include/mpi.h"), conda("mpich5").resolve("lib/libmpi.so"));
        }
    }

    abstract static class Contract extends VendorContract {
        Contract(Path header, Path library) {
            super(new Mpich(), header, library, "-DMPICH_SKIP_MPICXX");
        }

        /** The header names the two fields, but only the library knows how a length is divided between them. */
        @Override
        protected String setLength() {
            return """
                    int up; MPI_Initialized(&up);
                    if (!up) {
                        int setenv(const char *, const char *, int), atexit(void (*)(void));
                        setenv("UCX_TLS", "self,sm", 1);
                        MPI_Init(0, 0);
                        atexit((void (*)(void)) MPI_Finalize);
                    }
                    MPI_Status_set_elements_x(&s, MPI_BYTE, n);
                    MPI_Status_set_cancelled(&s, 1)""";
        }
    }
}
