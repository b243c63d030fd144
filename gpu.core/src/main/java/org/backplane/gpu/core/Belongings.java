package org.backplane.gpu.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.backplane.memory.spi.Memory;

/** What is open in a session, and who made it. */
final class Belongings {
    private final Map<Object, Claim> open = new HashMap<>();
    private boolean closed;

    /** Notes a new thing, or closes and refuses it if a reset or a release has overtaken its making. */
    void add(Object thing, Owner owner, Runnable closer) {
        synchronized (this) {
            if (!closed && !owner.isReleased()) {
                open.put(thing, new Claim(thing, owner, closer));
                return;
            }
        }
        closer.run();
        throw Refusals.stale(thing.toString());
    }

    synchronized void remove(Object thing) {
        open.remove(thing);
    }

    /** Names the things that an owner has not closed. */
    List<String> of(Owner owner) {
        return claims(owner).stream()
                .filter(Claim::isOpen)
                .map(claim -> claim.thing.toString())
                .toList();
    }

    /** Closes an owner's things, and names those that it had not closed itself. */
    List<String> closeAllOf(Owner owner) {
        List<String> names = of(owner);
        claims(owner).forEach(claim -> claim.closer.run());
        return names;
    }

    void closeAll() {
        List<Claim> claims;
        synchronized (this) {
            closed = true;
            claims = List.copyOf(open.values());
        }
        claims.forEach(claim -> claim.closer.run());
    }

    private synchronized List<Claim> claims(Owner owner) {
        return open.values().stream().filter(claim -> claim.owner == owner).toList();
    }

    private record Claim(Object thing, Owner owner, Runnable closer) {
        /** Memory that its owner has closed stays here while a buffer or a request holds it. */
        boolean isOpen() {
            if (!(thing instanceof Memory memory)) {
                return true;
            }
            boolean open = memory.retain();
            if (open) {
                memory.release();
            }
            return open;
        }
    }
}
