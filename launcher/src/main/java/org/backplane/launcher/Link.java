package org.backplane.launcher;

import java.io.OutputStream;
import java.util.List;
import org.backplane.diagnosis.Profile;
import org.backplane.launcher.Message.Kind;

/** The command as a supervisor, which a rank reaches with messages. */
abstract class Link implements Supervisor {
    abstract void send(Message message);

    @Override
    public final OutputStream out() {
        return stream(Kind.OUT);
    }

    @Override
    public final OutputStream err() {
        return stream(Kind.ERR);
    }

    @Override
    public final void profiled(RankName rank, List<Profile.Row> rows) {
        send(new Message(Kind.PROFILE, 0, ProfileTable.encode(rows)));
    }

    private OutputStream stream(Kind kind) {
        return new Sink(bytes -> send(new Message(kind, 0, bytes)));
    }
}
