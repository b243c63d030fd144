package org.backplane.diagnosis.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.backplane.diagnosis.Observation;

/** A call of the GPU API. */
@Name("org.backplane.GpuCall")
@Label("GPU Call")
@Description("The time is the host's: work that is only enqueued shows in the wait that follows")
final class GpuCall extends CallEvent {
    @Label("Device")
    String device = "";

    @Label("Code")
    @Description("The kernel that is launched, or the source that is compiled")
    String code = "";

    @Override
    void describe(Observation call) {
        super.describe(call);
        device = call.handle();
        code = call.code();
    }
}
