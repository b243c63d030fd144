package org.backplane.mpi.libmpi;

/**
 * Every C function that is called, each declared once for all vendors. A plain {@code long} is a pointer, and every
 * result is an error code. These interfaces are public only so that they can be bound, and checked against a header.
 */
public interface Functions
        extends EnvironmentFunctions,
                InfoFunctions,
                WindowFunctions,
                MessageFunctions,
                DatatypeFunctions,
                FileFunctions,
                CollectiveFunctions,
                DynamicFunctions,
                NonBlockingFunctions,
                Mpi4Functions,
                ReductionFunctions,
                StructureFunctions {}
