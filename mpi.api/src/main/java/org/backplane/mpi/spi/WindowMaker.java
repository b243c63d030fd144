package org.backplane.mpi.spi;

import java.util.Map;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ConsumerType;

/** Makes the windows of one communicator. Each method is collective. */
@ConsumerType
public interface WindowMaker {
    /** The window retains the span. */
    WindowHandle over(Span<?> memory, Map<String, String> hints);

    WindowHandle allocate(long bytes, boolean shared, Map<String, String> hints);

    WindowHandle dynamic(Map<String, String> hints);
}
