package org.backplane.launcher;

/**
 * What messages call a rank.
 *
 * @param spawned the title of its program, or empty if it is one of the job's first ranks
 */
record RankName(String spawned, int rank) implements Comparable<RankName> {
    @Override
    public int compareTo(RankName other) {
        return spawned.equals(other.spawned) ? Integer.compare(rank, other.rank) : spawned.compareTo(other.spawned);
    }

    @Override
    public String toString() {
        return "rank " + rank + (spawned.isEmpty() ? "" : " of " + spawned);
    }
}
