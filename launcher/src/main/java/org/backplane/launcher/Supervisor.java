package org.backplane.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.backplane.diagnosis.Profile;

/** Whoever has started a rank's process, as that rank sees it. */
interface Supervisor {
    /** Makes the rank's storage, where the supervisor clears it away even if the rank is killed. */
    Scratch storage() throws IOException;

    /** Keeps each write in one piece, as far as the supervisor can. */
    OutputStream out();

    OutputStream err();

    /** Gets the rank's profile to the user. */
    void profiled(RankName rank, List<Profile.Row> rows);

    /** The program has returned. */
    void finished();

    /** The program has called {@code System.exit}. */
    void exiting();

    /** Gets the problem to the user. The rank exits when this returns. */
    void failed(Problem problem);
}
