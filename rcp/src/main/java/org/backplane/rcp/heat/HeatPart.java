package org.backplane.rcp.heat;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.Workers;
import org.backplane.rcp.Topology;
import org.backplane.rcp.ui.Colours;
import org.backplane.rcp.ui.Screen;
import org.backplane.rcp.ui.Texts;
import org.eclipse.e4.core.di.extensions.OSGiBundle;
import org.eclipse.e4.core.di.extensions.Service;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.di.UISynchronize;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;

/** Runs {@code heat} on workers, one job at a time. Its fields belong to the UI thread, which never waits for a job. */
public final class HeatPart {
    private static final int BAR_LENGTH = 1000;

    private final Screen screen;
    private final BundleContext context;
    private final Settings settings;
    private final PlateView view;
    private final Button runButton;
    private final Button cancelButton;
    private final Label status;
    private final ProgressBar bar;
    private final Text output;

    /** The run's thread replaces a frame that has not been shown yet, so none pile up behind a slow display. */
    private final AtomicReference<Plate.@Nullable Frame> waiting = new AtomicReference<>();

    private List<Workers> workers = List.of();
    private @Nullable HeatRun run;
    private @Nullable ServiceRegistration<Topology> grid;

    @Inject
    public HeatPart(Composite parent, UISynchronize ui, @OSGiBundle BundleContext context) {
        this.context = context;
        screen = new Screen(ui, parent);
        GridLayoutFactory.fillDefaults().margins(8, 8).spacing(8, 10).applyTo(parent);
        settings = new Settings(parent);
        view = new PlateView(parent);

        Composite controls = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(3).spacing(8, 2).applyTo(controls);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(controls);
        runButton = button(controls, "&Run", this::start);
        cancelButton = button(controls, "&Cancel", this::cancel);
        status = new Label(controls, SWT.NONE);
        bar = new ProgressBar(controls, SWT.SMOOTH);
        bar.setMaximum(BAR_LENGTH);
        GridDataFactory.fillDefaults().grab(true, false).indent(4, 0).applyTo(status);
        GridDataFactory.fillDefaults().grab(true, false).indent(4, 0).applyTo(bar);
        output = Texts.console(parent, 4);
    }

    @Inject
    void setWorkers(@Service List<Workers> services) {
        screen.later(() -> {
            workers = services;
            if (run == null) {
                say(services.isEmpty() ? "No Workers service: see the providers, or start mpi.workers" : "Ready", null);
            }
        });
    }

    @Inject
    void setProviders(@Service List<Diagnosis> services) {
        screen.later(() -> settings.offer(services));
    }

    @Focus
    void focus() {
        runButton.setFocus();
    }

    @PreDestroy
    void close() {
        if (run != null) {
            run.cancel();
        }
        withdrawGrid();
    }

    private void start() {
        output.setText("");
        bar.setSelection(0);
        Consumer<String> print = line -> screen.later(() -> output.append(line + "\n"));
        Assignment assignment = settings.assignment().withOutput(print).withErrors(print);
        HeatRun started = new HeatRun(workers.get(0), assignment, this::arrive);
        run = started;
        say("Starting the workers", null);
        started.onEnd().whenComplete((none, failure) -> screen.later(() -> end(started, failure)));
    }

    private void cancel() {
        Objects.requireNonNull(run).cancel();
        say("Cancelling", null);
    }

    /** Called on the run's thread. */
    private void arrive(Plate.Frame frame) {
        if (frame.stepsDone() == 0) {
            screen.later(() -> offerGrid(frame.plate()));
        }
        if (waiting.getAndSet(frame) == null) {
            screen.later(() -> show(Objects.requireNonNull(waiting.getAndSet(null))));
        }
    }

    private void show(Plate.Frame frame) {
        int steps = frame.plate().steps();
        view.show(frame);
        bar.setSelection((int) ((long) BAR_LENGTH * frame.stepsDone() / steps));
        if (run != null && !run.isCancelled()) {
            say(String.format("Step %,d of %,d", frame.stepsDone(), steps), null);
        }
    }

    private void end(HeatRun ended, @Nullable Throwable failure) {
        run = null;
        if (failure == null) {
            say("Finished", Colours.GOOD);
        } else if (ended.isCancelled()) {
            say("Cancelled", null);
        } else {
            // A stage wraps what its task has thrown.
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
            say("Failed: " + message.lines().findFirst().orElse(""), Colours.BAD);
        }
    }

    private void say(String text, @Nullable Color colour) {
        status.setText(LegacyActionTools.escapeMnemonics(text));
        status.setToolTipText(status.getText());
        status.setForeground(colour);
        runButton.setEnabled(run == null && !workers.isEmpty());
        cancelButton.setEnabled(run != null && !run.isCancelled());
    }

    private void offerGrid(Plate plate) {
        withdrawGrid();
        Topology topology = new Topology.Grid("heat", plate.axes());
        grid = context.registerService(Topology.class, topology, null);
    }

    private void withdrawGrid() {
        if (grid != null) {
            grid.unregister();
        }
    }

    private static Button button(Composite parent, String text, Runnable action) {
        Button button = new Button(parent, SWT.PUSH);
        button.setText(text);
        button.setEnabled(false);
        button.addListener(SWT.Selection, event -> action.run());
        GridDataFactory.swtDefaults().span(1, 2).hint(90, SWT.DEFAULT).applyTo(button);
        return button;
    }
}
