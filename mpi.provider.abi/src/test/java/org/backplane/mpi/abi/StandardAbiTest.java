package org.backplane.mpi.abi;

import org.backplane.mpi.libmpi.VendorContract;

class StandardAbiTest extends VendorContract {
    StandardAbiTest() {
        super(
                new Standard(),
                conda("mpich5").resolve("include/mpi_abi.h"),
                conda("mpich5").resolve("lib/libmpi_abi.so"));
    }
}
