package org.backplane.gpu.core;

import java.util.Collections;
import java.util.Set;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.spi.Memory;

/** The memory and programs that must be alive while some work is enqueued. After that, freeing them waits for it. */
final class Needs {
    private final Memory[] memories;
    private final Counted[] programs;

    Needs(Memory[] memories, Counted... programs) {
        this.memories = memories;
        this.programs = programs;
    }

    /** Retains all, or none. */
    void retain() {
        int programsDone = 0;
        int memoriesDone = 0;
        try {
            for (; programsDone < programs.length; programsDone++) {
                programs[programsDone].retain();
            }
            for (; memoriesDone < memories.length; memoriesDone++) {
                Refusals.retain(memories[memoriesDone]);
            }
        } catch (Failure stale) {
            release(programsDone, memoriesDone);
            throw stale;
        }
    }

    void release() {
        release(programs.length, memories.length);
    }

    void addTo(Set<Memory> allMemories, Set<Counted> allPrograms) {
        Collections.addAll(allMemories, memories);
        Collections.addAll(allPrograms, programs);
    }

    private void release(int programCount, int memoryCount) {
        for (int i = 0; i < memoryCount; i++) {
            memories[i].release();
        }
        for (int i = 0; i < programCount; i++) {
            programs[i].release();
        }
    }
}
