package org.backplane.diagnosis;

import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** The service that tells what bundles have open. There is one for MPI, and one for each GPU provider. */
@ProviderType
public interface Inventory {
    /** What is open at this moment. Any thread may ask, and it waits for no other rank and no device. */
    List<Holding> holdings();

    /** What is under way at this moment, on the same terms. */
    default Activity activity() {
        return new Activity(Map.of(), List.of());
    }
}
