package org.backplane.mpi.relay;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Forthcoming;
import org.backplane.mpi.spi.Structure;
import org.jspecify.annotations.Nullable;

/** The caller's calls about a communicator itself. A user's collection is copied, since it may not be serialisable. */
record RemoteStructure(RemoteContext context) implements Structure {
    @Override
    public int[] members(boolean remote) {
        return context.backend.renumber(ask(structure -> structure.members(remote)));
    }

    @Override
    public Neighbours neighbours(boolean sources) {
        return ask(structure -> structure.neighbours(sources));
    }

    @Override
    public void setName(String name) {
        context.tell(post -> post.channel.structure().setName(name));
    }

    @Override
    public Map<String, String> hints() {
        return ask(structure -> Map.copyOf(structure.hints()));
    }

    @Override
    public void setHints(Map<String, String> hints) {
        Map<String, String> own = Map.copyOf(hints);
        derive((structure, relay) -> {
            structure.setHints(own);
            return null;
        });
    }

    @Override
    public Forthcoming startDuplicate() {
        CompletableFuture<RemoteContext.Description> made = context.call(post -> {
            Forthcoming duplicate = post.channel.structure().startDuplicate();
            return post.completing(
                    duplicate.transfer(),
                    () -> post.relay.adopt(duplicate.context().get()));
        });
        return new Forthcoming(
                context.backend.transfer(made, (answer, envelope) -> false, () -> {}),
                () -> new RemoteContext(context.backend, made.join()));
    }

    @Override
    public @Nullable Context intercommunicator(int leader, @Nullable Context bridge, int remoteLeader, int tag) {
        Long number = bridge == null ? null : ((RemoteContext) bridge).description.number();
        return derive((structure, relay) -> structure.intercommunicator(
                leader, number == null ? null : relay.post(number).context, remoteLeader, tag));
    }

    @Override
    public @Nullable Context duplicate() {
        return derive((structure, relay) -> structure.duplicate());
    }

    @Override
    public @Nullable Context duplicate(Map<String, String> hints) {
        Map<String, String> own = Map.copyOf(hints);
        return derive((structure, relay) -> structure.duplicate(own));
    }

    @Override
    public @Nullable Context split(int color, int key) {
        return derive((structure, relay) -> structure.split(color, key));
    }

    @Override
    public @Nullable Context splitShared(int key) {
        return derive((structure, relay) -> structure.splitShared(key));
    }

    @Override
    public @Nullable Context create(int[] ranks) {
        return derive((structure, relay) -> structure.create(ranks));
    }

    @Override
    public @Nullable Context createAmong(int[] ranks, int tag) {
        return derive((structure, relay) -> structure.createAmong(ranks, tag));
    }

    @Override
    public @Nullable Context merge(boolean high) {
        return derive((structure, relay) -> structure.merge(high));
    }

    @Override
    public @Nullable Context cartesian(List<Axis> axes, boolean reorder) {
        List<Axis> own = List.copyOf(axes);
        return derive((structure, relay) -> structure.cartesian(own, reorder));
    }

    @Override
    public @Nullable Context subGrid(boolean[] kept) {
        return derive((structure, relay) -> structure.subGrid(kept));
    }

    @Override
    public @Nullable Context graph(GraphTopology topology, boolean reorder) {
        return derive((structure, relay) -> structure.graph(topology, reorder));
    }

    @Override
    public @Nullable Context distributedGraph(Neighbours sources, Neighbours destinations, boolean reorder) {
        return derive((structure, relay) -> structure.distributedGraph(sources, destinations, reorder));
    }

    @Override
    public @Nullable Context distributedGraph(List<Edge> edges, boolean reorder) {
        List<Edge> own = List.copyOf(edges);
        return derive((structure, relay) -> structure.distributedGraph(own, reorder));
    }

    private <V> V ask(Question<Structure, V> question) {
        return Connection.await(
                context.call(post -> CompletableFuture.completedFuture(question.put(post.channel.structure()))));
    }

    private @Nullable Context derive(Derivation derivation) {
        RemoteContext.Description made = Connection.await(context.<RemoteContext.Description>call(
                post -> post.blocking(channel -> post.relay.adopt(derivation.from(channel.structure(), post.relay)))));
        return made == null ? null : new RemoteContext(context.backend, made);
    }

    @FunctionalInterface
    private interface Derivation extends Serializable {
        @Nullable
        Context from(Structure structure, Relay relay);
    }
}
