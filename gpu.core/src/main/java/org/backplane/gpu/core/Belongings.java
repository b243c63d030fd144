package org.backplane.gpu.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    /** Closes an owner's things, and names each. */
    List<String> closeAllOf(Owner owner) {
        List<Claim> claims;
        synchronized (this) {
            claims =
                    open.values().stream().filter(claim -> claim.owner == owner).toList();
        }
        claims.forEach(claim -> claim.closer.run());
        return claims.stream().map(claim -> claim.thing.toString()).toList();
    }

    void closeAll() {
        List<Claim> claims;
        synchronized (this) {
            closed = true;
            claims = List.copyOf(open.values());
        }
        claims.forEach(claim -> claim.closer.run());
    }

    private record Claim(Object thing, Owner owner, Runnable closer) {}
}
