package org.backplane.mpi.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.backplane.diagnosis.Activity;

/** Finds what some consumers have under way. It never calls the provider, which may be what hangs. */
final class Activities {
    private final Map<Long, String> calls = new HashMap<>();
    private final List<String> requests = new ArrayList<>();
    private final Map<Link, String> titles = new HashMap<>();

    /** Those of the requests that are not their communicator's own. */
    private final Map<CoreRequest, String> handles = new HashMap<>();

    private Activities() {}

    static Activity of(Collection<Consumer> consumers) {
        Activities found = new Activities();
        consumers.stream()
                .flatMap(consumer -> consumer.communicators().stream())
                .forEach(handle -> found.titles.putIfAbsent(handle.currentLink(), handle.title()));
        found.titles.keySet().stream().map(link -> link.session).distinct().forEach(found::add);
        return new Activity(found.calls, found.requests);
    }

    /** Files come first, since their calls are made of calls on a communicator that no user knows. */
    private void add(Session session) {
        for (Guard guard : session.guards()) {
            guard.caller.describe("the " + guard, calls);
            guard.requests().forEach(request -> handles.put(request, "the " + guard));
        }
        for (Link link : session.links()) {
            for (Lane lane : link.lanes()) {
                lane.describe(titles.getOrDefault(link, "a closed communicator"), calls);
                lane.pending.forEach(this::add);
            }
            for (Dependent dependent : link.dependents) {
                if (dependent instanceof CorePersistent request) {
                    add(request);
                }
            }
        }
    }

    private void add(CoreRequest request) {
        if (request.isDone()) {
            return;
        }
        String operation = request.operation();
        String preposition = operation.equals("send") ? "to" : "from";
        String words = operation + " " + Caller.peer(preposition, request.peer, request.tag) + "on "
                + handles.getOrDefault(request, request.owner.title());
        requests.add(words);
        int waiter = request.waiter;
        if (waiter != 0) {
            calls.putIfAbsent(Integer.toUnsignedLong(waiter), "for the " + words);
        }
    }
}
