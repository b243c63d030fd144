package org.backplane.diagnosis.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import org.backplane.diagnosis.Observation;

/** What every call has. A stack trace would take longer than a short message, so it must be asked for. */
@Category("Backplane")
@Registered(false)
@StackTrace(false)
abstract class CallEvent extends Event {
    @Label("Operation")
    protected String operation = "";

    @Label("Bytes")
    @DataAmount
    protected long bytes;

    void describe(Observation call) {
        operation = call.operation();
        bytes = call.bytes();
    }
}
