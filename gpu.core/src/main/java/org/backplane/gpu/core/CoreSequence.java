package org.backplane.gpu.core;

import java.util.List;
import java.util.function.Consumer;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.spi.Recording;
import org.backplane.gpu.spi.Steps;
import org.jspecify.annotations.Nullable;

/** Recorded steps, which the driver replays if it can. */
final class CoreSequence extends Counted implements Sequence {
    final Session session;

    private final List<Consumer<Steps>> steps;
    private final Needs needs;
    private final @Nullable Recording recording;

    CoreSequence(Session session, List<Consumer<Steps>> steps, Needs needs) {
        this.session = session;
        this.steps = steps;
        this.needs = needs;
        needs.retain();
        try {
            this.recording = steps.isEmpty()
                    ? null
                    : session.context.record(this::enqueue).orElse(null);
        } finally {
            needs.release();
        }
    }

    void replay(Lane lane) {
        retain();
        try {
            needs.retain();
            try {
                if (recording != null) {
                    lane.replay(recording);
                } else {
                    enqueue(lane);
                }
            } finally {
                needs.release();
            }
        } finally {
            release();
        }
    }

    @Override
    void destroy() {
        session.dismissWhenIdle(this, recording != null ? recording::close : () -> {});
    }

    @Override
    public String toString() {
        return "the sequence";
    }

    private void enqueue(Steps target) {
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).accept(target);
        }
    }
}
