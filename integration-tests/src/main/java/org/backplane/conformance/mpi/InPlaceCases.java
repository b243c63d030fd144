package org.backplane.conformance.mpi;

import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;

/** The collectives that move data within one span. Away from the root, ranks pick either form. */
final class InPlaceCases extends Topic {
    InPlaceCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void gather() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.even(trial.count);
            if (trial.isRoot()) {
                communicator.gather(trial.spans.inPlace(trial.ownOnly(blocks), trial.fromEach(blocks)), trial.root());
            } else if (trial.spans.random.nextBoolean()) {
                communicator.gather(trial.spans.input(trial.model.data(trial.me, trial.count)), trial.root());
            } else {
                communicator.gather(
                        trial.spans.input(trial.model.data(trial.me, trial.count)), (Span<Object>) null, trial.root());
            }
        });
    }

    @Case
    void gatherBlocks() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.scattered(trial.model::unevenCount);
            Span<?> data = trial.isRoot()
                    ? trial.spans.inPlace(trial.ownOnly(blocks), trial.fromEach(blocks))
                    : trial.spans.input(trial.model.data(trial.me, trial.model.unevenCount(trial.me)));
            communicator.gather(data, trial.isRoot() ? blocks : null, trial.root());
        });
    }

    @Case
    void scatter() {
        sweep((communicator, trial) -> {
            if (trial.isRoot()) {
                communicator.scatter(trial.spans.input(trial.fromEach(trial.even(trial.count))), trial.root());
            } else if (trial.spans.random.nextBoolean()) {
                communicator.scatter(trial.spans.output(trial.model.data(trial.me, trial.count)), trial.root());
            } else {
                communicator.scatter(null, trial.spans.output(trial.model.data(trial.me, trial.count)), trial.root());
            }
        });
    }

    @Case
    void scatterBlocks() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.scattered(trial.model::unevenCount);
            Span<?> data = trial.isRoot()
                    ? trial.spans.input(trial.roomy(trial.fromEach(blocks)))
                    : trial.spans.output(trial.model.data(trial.me, trial.model.unevenCount(trial.me)));
            communicator.scatter(data, trial.isRoot() ? blocks : null, trial.root());
        });
    }

    @Case
    void allGather() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.even(trial.count);
            communicator.allGather(trial.spans.inPlace(trial.ownOnly(blocks), trial.fromEach(blocks)));
        });
    }

    @Case
    void allGatherBlocks() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.scattered(trial.model::unevenCount);
            communicator.allGather(
                    trial.spans.inPlace(trial.roomy(trial.ownOnly(blocks)), trial.fromEach(blocks)), blocks);
        });
    }

    @Case
    void allToAll() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.even(trial.count);
            communicator.allToAll(trial.spans.inPlace(trial.outgoing(blocks), trial.incoming(blocks)));
        });
    }

    @Case
    void allToAllBlocks() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.scattered(
                    process -> trial.model.unevenCount(Math.min(process, trial.me), Math.max(process, trial.me)));
            communicator.allToAll(
                    trial.spans.inPlace(trial.roomy(trial.outgoing(blocks)), trial.incoming(blocks)), blocks);
        });
    }
}
