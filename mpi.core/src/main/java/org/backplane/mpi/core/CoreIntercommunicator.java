package org.backplane.mpi.core;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.ObjectMessages;
import org.backplane.mpi.spi.Structure;
import org.jspecify.annotations.Nullable;

/** A communicator between two groups. */
final class CoreIntercommunicator extends AbstractCollectives implements Intercommunicator {
    private volatile @Nullable Group remoteGroup;

    CoreIntercommunicator(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public int remoteSize() {
        return link.peers;
    }

    @Override
    public Group remoteGroup() {
        Group known = remoteGroup;
        if (known == null) {
            known = ask("remoteGroup", structure -> Group.of(structure.members(true)));
            remoteGroup = known;
        }
        return known;
    }

    @Override
    public Intercommunicator duplicate() {
        return copy(Structure::duplicate, CoreIntercommunicator::new);
    }

    @Override
    public Intercommunicator duplicate(Map<String, String> hints) {
        return copy(hinting(hints), CoreIntercommunicator::new);
    }

    @Override
    public Duplication<Intercommunicator> startDuplicate() {
        return startDuplicate(Intercommunicator.class, CoreIntercommunicator::new);
    }

    @Override
    public Optional<Intercommunicator> split(int color, int key) {
        return deriveIfMember("split", splitting(true, color, key), CoreIntercommunicator::new)
                .map(Function.identity());
    }

    @Override
    public Optional<Intercommunicator> splitIf(boolean member, int color, int key) {
        return deriveIfMember("splitIf", splitting(member, color, key), CoreIntercommunicator::new)
                .map(Function.identity());
    }

    @Override
    public Optional<Intercommunicator> create(Group group) {
        return deriveIfMember("create", selecting(group), CoreIntercommunicator::new)
                .map(Function.identity());
    }

    @Override
    public ObjectMessages objects() {
        return new CoreObjectMessages(this);
    }

    @Override
    public Communicator merge(Side side) {
        boolean high = Objects.requireNonNull(side, "side") == Side.HIGH;
        return derive("merge", structure -> structure.merge(high), CoreCommunicator::new);
    }

    @Override
    Group peerGroup() {
        return remoteGroup();
    }
}
