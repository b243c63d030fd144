package org.backplane.rcp.heat;

import java.util.List;
import java.util.stream.Stream;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.mpi.workers.Assignment;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Spinner;

/** The fields in which the user describes the next run. */
final class Settings {
    private static final String ANY_MPI = "best";
    private static final String NO_GPU = "none";

    private final Composite row;
    private final Spinner ranks;
    private final Spinner size;
    private final Spinner steps;
    private final Combo mpi;
    private final Combo gpu;

    Settings(Composite parent) {
        row = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(5).spacing(8, 2).applyTo(row);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(row);
        ranks = spinner("Ranks", 4, 256, 1);
        size = spinner("Plate size", 512, 32_768, 128);
        steps = spinner("Steps", 5000, 999_999_999, 1000);
        mpi = combo("MPI");
        gpu = combo("GPU");
        offer(List.of());
    }

    /** Lets the user choose among the providers that work. */
    void offer(List<Diagnosis> diagnoses) {
        offer(mpi, ANY_MPI, "mpi", diagnoses);
        offer(gpu, NO_GPU, "gpu", diagnoses);
    }

    Assignment assignment() {
        Assignment assignment = Assignment.program(
                        "heat", "--size=" + size.getSelection(), "--steps=" + steps.getSelection())
                .withRanks(ranks.getSelection());
        assignment = mpi.getText().equals(ANY_MPI) ? assignment : assignment.withMpi(mpi.getText());
        return gpu.getText().equals(NO_GPU) ? assignment : assignment.withGpu(gpu.getText());
    }

    private static void offer(Combo combo, String usual, String kind, List<Diagnosis> diagnoses) {
        String chosen = combo.getText();
        Stream<String> names = diagnoses.stream()
                .filter(diagnosis -> diagnosis instanceof Diagnosis.Available
                        && diagnosis.kind().equals(kind))
                .map(Diagnosis::provider)
                .distinct()
                .sorted();
        combo.setItems(Stream.concat(Stream.of(usual), names).toArray(String[]::new));
        combo.select(Math.max(0, combo.indexOf(chosen)));
    }

    private Spinner spinner(String title, int value, int most, int step) {
        Spinner spinner = new Spinner(field(title, false), SWT.BORDER);
        spinner.setValues(value, 1, most, 0, step, step);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(spinner);
        return spinner;
    }

    private Combo combo(String title) {
        Combo combo = new Combo(field(title, true), SWT.READ_ONLY);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(combo);
        return combo;
    }

    /** A spinner must keep its own width, or GTK cuts off its buttons. */
    private Composite field(String title, boolean elastic) {
        Composite field = new Composite(row, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(field);
        GridDataFactory.fillDefaults().grab(elastic, false).applyTo(field);
        new Label(field, SWT.NONE).setText(title);
        return field;
    }
}
