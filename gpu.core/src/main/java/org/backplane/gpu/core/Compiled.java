package org.backplane.gpu.core;

import java.util.HashMap;
import java.util.Map;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Entry;

/** A provider's program, which the cache and any number of users' programs share. */
final class Compiled extends Counted {
    private final Session session;
    private final Code code;
    private final Map<String, Entry> entries = new HashMap<>();

    Compiled(Session session, Source source) {
        this.session = session;
        this.code = session.context.compile(source);
        session.hold();
    }

    synchronized Entry entry(String name) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw Refusals.argument("a kernel's name must not be empty, nor hold a NUL character");
        }
        return entries.computeIfAbsent(name, code::entry);
    }

    @Override
    void destroy() {
        session.dismissWhenIdle(this, code::close);
    }

    @Override
    public String toString() {
        return "the compiled code";
    }
}
