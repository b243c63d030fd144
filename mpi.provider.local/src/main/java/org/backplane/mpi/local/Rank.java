package org.backplane.mpi.local;

/**
 * One rank, as the others reach it.
 *
 * @param process its number in the world
 */
record Rank(int process, WaitingRoom room, Mailbox mailbox) {
    static Rank of(int process, int ranks) {
        WaitingRoom room = new WaitingRoom(ranks > Runtime.getRuntime().availableProcessors());
        return new Rank(process, room, new Mailbox(room, ranks));
    }
}
