package org.backplane.it.osgi;

import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;

/** The lifecycle on FFM. A profile leaves it out before JDK 22, as Pax Exam reports a skipped test as passed. */
public class FfmLifecycleIT extends Lifecycle {
    @Configuration
    public Option[] configuration() {
        return Container.on("ffm");
    }
}
