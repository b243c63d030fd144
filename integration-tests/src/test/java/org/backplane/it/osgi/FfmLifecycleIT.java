package org.backplane.it.osgi;

import org.junit.Assume;
import org.junit.BeforeClass;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;

/** The lifecycle on FFM. */
public class FfmLifecycleIT extends Lifecycle {
    @BeforeClass
    public static void needFfm() {
        Assume.assumeTrue("Needs JDK 22 or newer", Runtime.version().feature() >= 22);
    }

    @Configuration
    public Option[] configuration() {
        return Container.on("ffm");
    }
}
