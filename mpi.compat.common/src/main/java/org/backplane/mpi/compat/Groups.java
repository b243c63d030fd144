package org.backplane.mpi.compat;

import java.util.Arrays;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;

/** The operations on groups whose arguments have another form in the two APIs. */
public final class Groups {
    private Groups() {}

    /** Each triple is a first rank, a last rank and a stride. */
    public static Group.Range[] ranges(int[][] triples) {
        return Arrays.stream(triples)
                .map(triple -> new Group.Range(triple[0], triple[1], triple[2]))
                .toArray(Group.Range[]::new);
    }

    /** The ranks in {@code to} of some members of {@code from}. The null rank stays what it is. */
    public static int[] translate(Group from, int[] ranks, Group to, int noRank, int undefined) {
        return Arrays.stream(ranks)
                .map(rank ->
                        rank == noRank ? rank : to.rankOf(from.process(rank)).orElse(undefined))
                .toArray();
    }

    /** The communicator as one group, which some calls need. */
    public static Communicator single(AnyCommunicator any) {
        if (any instanceof Communicator communicator) {
            return communicator;
        }
        throw Refusal.of(ErrorClass.COMMUNICATOR, "this call is legal only within one group; merge the two first");
    }
}
