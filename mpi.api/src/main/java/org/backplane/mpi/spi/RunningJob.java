package org.backplane.mpi.spi;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** A job that runs on one provider, as another sees it while joining. Any one thread at a time may use it. */
@ProviderType
public interface RunningJob {
    int rank();

    int size();

    /** Gives every rank's text, in rank order. Collective. */
    List<String> allGather(String own);
}
