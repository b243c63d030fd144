package org.backplane.mpi.abi;

import java.util.List;
import org.backplane.mpi.libmpi.Abi;
import org.backplane.mpi.libmpi.HydraVendor;

/**
 * The libraries that have the standard ABI, of which only MPICH's is recognised. That of Intel MPI 2021.17 also answers
 * that it has version 1, but given the standard's {@code MPI_ERRORS_RETURN} it ends the job at the first error.
 */
final class Standard extends HydraVendor {
    @Override
    public String name() {
        return "abi";
    }

    @Override
    public String title() {
        return "standard-ABI MPICH";
    }

    /** Below MPICH's own ABI, which is installed beside this one and needs no translation. */
    @Override
    public int ranking() {
        return 100;
    }

    @Override
    public Abi abi() {
        return StandardAbi.TABLE;
    }

    @Override
    public List<String> libraryNames() {
        return List.of("libmpi_abi.so.1");
    }

    @Override
    public String remedy() {
        return "install an MPICH 5 that was built with --enable-mpi-abi (conda-forge's mpich is), or name its folder"
                + " with --mpi abi:FOLDER";
    }
}
