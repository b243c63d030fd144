package org.backplane.diagnosis.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.backplane.diagnosis.Observation;

/** A call of the MPI API. */
@Name("org.backplane.MpiCall")
@Label("MPI Call")
final class MpiCall extends CallEvent {
    @Label("Rank")
    @Description("The caller's rank in the world")
    int rank;

    @Label("Handle")
    @Description("The communicator, window or file")
    String handle = "";

    @Label("Peer")
    @Description("The destination, source, root or target, as a rank of the handle")
    int peer;

    @Label("Tag")
    int tag;

    @Override
    void describe(Observation call) {
        super.describe(call);
        rank = call.rank();
        handle = call.handle();
        peer = call.peer();
        tag = call.tag();
    }
}
