package org.backplane.conformance.mpi;

/** The faults of libraries that Backplane cannot hide. They are the only reason for which a case may ask the vendor. */
enum VendorFault {
    SILENT_TRUNCATION_TO_SELF(
            "openmpi ",
            "Open MPI 4 and 5 report no error when they cut short a message of up to 256 bytes"
                    + " that a rank sends to a receive of its own that is already posted");

    /** How the provider's name and version begin. */
    final String provider;

    final String description;

    VendorFault(String provider, String description) {
        this.provider = provider;
        this.description = description;
    }
}
