package org.backplane.mpi.local;

import java.util.BitSet;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Names some ranks briefly, as in {@code ranks 0-5, 9}. */
final class RankList {
    private RankList() {}

    static String of(IntStream ranks) {
        BitSet set = ranks.collect(BitSet::new, BitSet::set, BitSet::or);
        StringJoiner text = new StringJoiner(", ", set.cardinality() == 1 ? "rank " : "ranks ", "");
        for (int first = set.nextSetBit(0); first >= 0; first = set.nextSetBit(set.nextClearBit(first))) {
            int last = set.nextClearBit(first) - 1;
            text.add(first == last ? Integer.toString(first) : first + (last == first + 1 ? ", " : "-") + last);
        }
        return text.toString();
    }
}
