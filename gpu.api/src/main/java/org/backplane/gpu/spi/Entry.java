package org.backplane.gpu.spi;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** One kernel of some {@link Code}. */
@ConsumerType
public interface Entry {
    /** The parameters that take an argument. */
    List<Parameter> parameters();

    int maxBlockThreads();

    /** The shared memory that the kernel declares, to which a grid's is added. */
    long sharedBytes();
}
