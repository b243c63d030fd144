package org.backplane.mpi.local;

/**
 * One rank, as the others reach it.
 *
 * @param process its number among the ranks of all worlds
 */
record Rank(int process, World world, WaitingRoom room, Mailbox mailbox) {
    static Rank of(int process, World world, int ranks) {
        WaitingRoom room = new WaitingRoom(ranks > Runtime.getRuntime().availableProcessors());
        return new Rank(process, world, room, new Mailbox(room, world.size()));
    }
}
