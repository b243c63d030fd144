package org.backplane.gpu.core;

import java.util.List;
import java.util.function.BiFunction;
import org.backplane.diagnosis.Holding;

/** One bundle's hold on one service. What is made through the service is closed when the hold ends. */
final class Owner {
    private final String name;
    private volatile boolean released;

    Owner(String name) {
        this.name = name;
    }

    boolean isReleased() {
        return released;
    }

    List<Holding> holdings(List<Site> sites) {
        return tally(sites, Belongings::of);
    }

    void release(List<Site> sites) {
        released = true;
        List<Holding> left = tally(sites, Belongings::closeAllOf);
        if (!left.isEmpty()) {
            Site.warn(Holding.released(left));
        }
    }

    private List<Holding> tally(List<Site> sites, BiFunction<Belongings, Owner, List<String>> things) {
        return Holding.tally(
                name,
                sites.stream()
                        .flatMap(site -> site.belongings().stream()
                                .flatMap(belongings -> things.apply(belongings, this).stream())
                                .map(thing ->
                                        thing.replaceFirst("^the ", "").replace(" of " + site, "") + " on " + site)));
    }
}
