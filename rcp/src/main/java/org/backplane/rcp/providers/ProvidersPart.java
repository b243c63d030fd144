package org.backplane.rcp.providers;

import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.gpu.Device;
import org.backplane.rcp.ui.Colours;
import org.backplane.rcp.ui.Screen;
import org.backplane.rcp.ui.Texts;
import org.eclipse.e4.core.di.extensions.Service;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.di.UISynchronize;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Lists the providers and devices that the framework has at the moment, with what {@code doctor} says of each. */
public final class ProvidersPart {
    private final Screen screen;
    private final TableColumnLayout columns = new TableColumnLayout();
    private final TableViewer table;
    private final Text details;
    private List<Row> providers = List.of();
    private List<Row> devices = List.of();

    @Inject
    public ProvidersPart(Composite parent, UISynchronize ui) {
        screen = new Screen(ui, parent);
        GridLayoutFactory.fillDefaults().margins(8, 8).spacing(8, 8).applyTo(parent);
        Composite frame = new Composite(parent, SWT.NONE);
        frame.setLayout(columns);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(frame);
        table = new TableViewer(frame, SWT.SINGLE | SWT.FULL_SELECTION | SWT.BORDER);
        table.getTable().setHeaderVisible(true);
        table.setContentProvider(ArrayContentProvider.getInstance());
        addColumn("Kind", 12, Row::kind, row -> Colours.QUIET);
        addColumn("Name", 14, Row::name, row -> null);
        addColumn("State", 17, row -> row.works() ? "available" : "unavailable", ProvidersPart::colourOfState);
        addColumn("Version, or problem", 57, Row::summary, row -> row.works() ? null : Colours.QUIET);
        details = Texts.console(parent, 4);
        table.addSelectionChangedListener(event -> showDetails());
    }

    @Inject
    void setProviders(@Service List<Diagnosis> services) {
        List<Row> rows = services.stream()
                .sorted(Comparator.comparing(Diagnosis::kind).thenComparing(Diagnosis::provider))
                .map(Row::of)
                .toList();
        screen.later(() -> show(rows, devices));
    }

    @Inject
    void setDevices(@Service List<Device> services) {
        List<Row> rows = services.stream()
                .map(Row::of)
                .sorted(Comparator.comparing(Row::name))
                .toList();
        screen.later(() -> show(providers, rows));
    }

    @Focus
    void focus() {
        table.getTable().setFocus();
    }

    private void show(List<Row> newProviders, List<Row> newDevices) {
        providers = newProviders;
        devices = newDevices;
        table.setInput(Stream.concat(providers.stream(), devices.stream()).toList());
        showDetails();
    }

    private void showDetails() {
        details.setText(
                table.getStructuredSelection().getFirstElement() instanceof Row row
                        ? row.details()
                        : "Select a row for its library, its remedy or its properties.");
    }

    private static Color colourOfState(Row row) {
        return row.works() ? Colours.GOOD : Colours.QUIET;
    }

    private void addColumn(
            String title, int weight, Function<Row, String> text, Function<Row, @Nullable Color> colour) {
        TableViewerColumn column = new TableViewerColumn(table, SWT.NONE);
        column.getColumn().setText(title);
        columns.setColumnData(column.getColumn(), new ColumnWeightData(weight));
        column.setLabelProvider(new ColumnLabelProvider() {
            @Override
            public String getText(Object row) {
                return text.apply((Row) row);
            }

            @Override
            public @Nullable Color getForeground(Object row) {
                return colour.apply((Row) row);
            }
        });
    }
}
