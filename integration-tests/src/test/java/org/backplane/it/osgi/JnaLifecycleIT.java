package org.backplane.it.osgi;

import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;

/** The lifecycle on JNA. */
public class JnaLifecycleIT extends Lifecycle {
    @Configuration
    public Option[] configuration() {
        return Container.on("jna");
    }
}
