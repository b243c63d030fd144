package org.backplane.gpu.core;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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

    void release(List<Site> sites) {
        released = true;
        for (Site site : sites) {
            List<String> left = site.closeAllOf(this);
            if (!left.isEmpty()) {
                Site.warn(name + " left open on " + site + ", and has lost: " + summary(left));
            }
        }
    }

    private static Map<String, Long> summary(List<String> things) {
        return things.stream().collect(Collectors.groupingBy(thing -> thing, Collectors.counting()));
    }
}
