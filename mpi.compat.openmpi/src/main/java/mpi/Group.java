package mpi;

import java.util.function.Supplier;
import org.backplane.mpi.Comparison;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Groups;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public final class Group implements Freeable {
    private org.backplane.mpi.@Nullable Group members;

    Group(org.backplane.mpi.Group members) {
        this.members = members;
    }

    public int getSize() throws MPIException {
        return MPI.call(() -> members().size());
    }

    public int getRank() throws MPIException {
        return MPI.call(() -> members().rankOf(MPI.BINDING.mpi().world().rank()).orElse(MPI.UNDEFINED));
    }

    @Override
    public void free() throws MPIException {
        MPI.run(this::members);
        if (!equals(MPI.GROUP_EMPTY)) {
            members = null;
        }
    }

    public boolean isNull() {
        return members == null;
    }

    public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
        return MPI.call(
                () -> Groups.translate(group1.members(), ranks1, group2.members(), MPI.PROC_NULL, MPI.UNDEFINED));
    }

    public static int compare(Group group1, Group group2) throws MPIException {
        return MPI.call(() -> code(group1.members().compare(group2.members())));
    }

    public static Group union(Group group1, Group group2) throws MPIException {
        return make(() -> group1.members().union(group2.members()));
    }

    public static Group intersection(Group group1, Group group2) throws MPIException {
        return make(() -> group1.members().intersection(group2.members()));
    }

    public static Group difference(Group group1, Group group2) throws MPIException {
        return make(() -> group1.members().difference(group2.members()));
    }

    public Group incl(int[] ranks) throws MPIException {
        return make(() -> members().include(ranks));
    }

    public Group excl(int[] ranks) throws MPIException {
        return make(() -> members().exclude(ranks));
    }

    public Group rangeIncl(int[][] ranges) throws MPIException {
        return make(() -> members().includeRanges(Groups.ranges(ranges)));
    }

    public Group rangeExcl(int[][] ranges) throws MPIException {
        return make(() -> members().excludeRanges(Groups.ranges(ranges)));
    }

    org.backplane.mpi.Group members() {
        return Refusal.ifNull(members, ErrorClass.GROUP, "group");
    }

    static int code(Comparison comparison) {
        return switch (comparison) {
            case IDENTICAL -> MPI.IDENT;
            case CONGRUENT -> MPI.CONGRUENT;
            case SIMILAR -> MPI.SIMILAR;
            case UNEQUAL -> MPI.UNEQUAL;
        };
    }

    private static Group make(Supplier<org.backplane.mpi.Group> members) throws MPIException {
        return new Group(MPI.call(members));
    }
}
