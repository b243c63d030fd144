package mpi;

import java.util.function.Supplier;
import org.backplane.mpi.Comparison;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Groups;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Group {
    /** The {@link #code} of a group without members. */
    public static final int EMPTY = 3;

    public final int code;
    private final org.backplane.mpi.@Nullable Group members;

    Group(org.backplane.mpi.@Nullable Group members) {
        this.members = members;
        this.code = members != null && members.size() == 0 ? EMPTY : MPI.UNDEFINED;
    }

    public int Size() {
        return MPI.call(() -> members().size());
    }

    public int Rank() {
        return MPI.call(() -> members().rankOf(MPI.COMM_WORLD.Rank()).orElse(MPI.UNDEFINED));
    }

    /** Only checks the handle: a group holds nothing but Java memory. */
    public void free() {
        MPI.run(this::members);
    }

    /** Does nothing: there is nothing to release. MPJ Express has made it public, so programs may call it. */
    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize", "checkstyle:NoFinalizer"})
    public void finalize() {}

    public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2) {
        return MPI.call(
                () -> Groups.translate(group1.members(), ranks1, group2.members(), MPI.PROC_NULL, MPI.UNDEFINED));
    }

    public static int Compare(Group group1, Group group2) {
        return MPI.call(() -> code(group1.members().compare(group2.members())));
    }

    public static Group Union(Group group1, Group group2) {
        return make(() -> group1.members().union(group2.members()));
    }

    public static Group Intersection(Group group1, Group group2) {
        return make(() -> group1.members().intersection(group2.members()));
    }

    public static Group Difference(Group group1, Group group2) {
        return make(() -> group1.members().difference(group2.members()));
    }

    public Group Incl(int[] ranks) {
        return make(() -> members().include(ranks));
    }

    public Group Excl(int[] ranks) {
        return make(() -> members().exclude(ranks));
    }

    public Group Range_incl(int[][] ranges) {
        return make(() -> members().includeRanges(Groups.ranges(ranges)));
    }

    public Group Range_excl(int[][] ranges) {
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

    private static Group make(Supplier<org.backplane.mpi.Group> members) {
        return new Group(MPI.call(members));
    }
}
