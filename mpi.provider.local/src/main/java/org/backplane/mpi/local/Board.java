package org.backplane.mpi.local;

import java.nio.ByteBuffer;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;

/**
 * Where the members of a communicator announce that they have reached a round, each with two words and a little data. A
 * member has two slots and uses them in turn: it can be one round ahead of the slowest reader, and never two.
 */
final class Board {
    private static final int ROUND = 0;
    private static final int WORD = 8;
    private static final int COUNT = 16;

    final Memory memory;
    private final ByteBuffer lines;
    private final int members;

    Board(int members) {
        this.members = members;
        this.lines = Lines.allocate(2 * members * Lines.SLOT);
        this.memory = Span.of(lines).memory();
    }

    /** Where in {@link #memory} a member's data for a round goes. */
    int data(int member, long round) {
        return slot(member, round) + Lines.HEADER;
    }

    /** Publishes all that the member has written before. */
    void announce(int member, long round, long word, long count) {
        int at = slot(member, round);
        lines.putLong(at + WORD, word).putLong(at + COUNT, count);
        Lines.LONG.setVolatile(lines, at + ROUND, round);
    }

    /** Lets the others pass a round, and every second one after it, without this member. */
    void excuse(int member, long round) {
        Lines.LONG.setVolatile(lines, slot(member, round) + ROUND, Long.MAX_VALUE);
    }

    boolean hasReached(int member, long round) {
        return (long) Lines.LONG.getVolatile(lines, slot(member, round) + ROUND) >= round;
    }

    boolean haveAllReached(long round) {
        for (int member = 0; member < members; member++) {
            if (!hasReached(member, round)) {
                return false;
            }
        }
        return true;
    }

    /** Whether, in a round that all have reached, all have announced the same. */
    boolean allSay(long round, long word, long count) {
        for (int member = 0; member < members; member++) {
            int at = slot(member, round);
            if (lines.getLong(at + WORD) != word || lines.getLong(at + COUNT) != count) {
                return false;
            }
        }
        return true;
    }

    private static int slot(int member, long round) {
        return (2 * member + ((int) round & 1)) * Lines.SLOT;
    }
}
