package org.backplane.gpu.core;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.backplane.gpu.Source;
import org.jspecify.annotations.Nullable;

/** The programs that a session has used most recently. One that is dropped lives on until its users close it. */
final class ProgramCache {
    static final int CAPACITY = 32;

    private final Session session;

    /** The least recently used comes first. */
    private final Map<Source, Compiled> kept = new LinkedHashMap<>(2 * CAPACITY, 1, true);

    private boolean closed;

    ProgramCache(Session session) {
        this.session = session;
    }

    /** Retains the program for a source. Compiling holds no lock, so two threads may both do it. */
    Compiled retain(Source source) {
        synchronized (this) {
            Compiled known = kept.get(source);
            if (known != null) {
                known.retain();
                return known;
            }
        }
        Compiled fresh = new Compiled(session, source);
        fresh.retain();
        Compiled dropped = keep(source, fresh);
        if (dropped != null) {
            dropped.close();
        }
        return fresh;
    }

    void close() {
        List<Compiled> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(kept.values());
            kept.clear();
        }
        all.forEach(Compiled::close);
    }

    /** Returns the program for which there is no room. */
    private synchronized @Nullable Compiled keep(Source source, Compiled fresh) {
        if (closed || kept.putIfAbsent(source, fresh) != null) {
            return fresh;
        }
        return kept.size() > CAPACITY ? kept.remove(kept.keySet().iterator().next()) : null;
    }
}
