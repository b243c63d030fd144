package org.backplane.rcp.topology;

import jakarta.inject.Inject;
import java.util.List;
import org.backplane.rcp.Topology;
import org.backplane.rcp.ui.Colours;
import org.backplane.rcp.ui.Screen;
import org.backplane.rcp.ui.Texts;
import org.eclipse.e4.core.di.extensions.Service;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.di.UISynchronize;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Draws one of the {@link Topology} services: the newest, until the user chooses another. */
public final class TopologyPart {
    private final Screen screen;
    private final Combo choice;
    private final Label caption;
    private final Canvas canvas;
    private List<Topology> topologies = List.of();
    private @Nullable Diagram diagram;

    @Inject
    public TopologyPart(Composite parent, UISynchronize ui) {
        screen = new Screen(ui, parent);
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .margins(8, 8)
                .spacing(12, 4)
                .applyTo(parent);
        choice = new Combo(parent, SWT.READ_ONLY);
        GridDataFactory.swtDefaults().hint(130, SWT.DEFAULT).applyTo(choice);
        choice.addListener(SWT.Selection, event -> draw());
        caption = new Label(parent, SWT.NONE);
        GridDataFactory.swtDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .applyTo(caption);
        canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
        GridDataFactory.fillDefaults().span(2, 1).grab(true, true).applyTo(canvas);
        canvas.addPaintListener(event -> paint(event.gc, canvas.getClientArea()));
    }

    @Inject
    void setTopologies(@Service List<Topology> services) {
        screen.later(() -> offer(services));
    }

    @Focus
    void focus() {
        choice.setFocus();
    }

    private void offer(List<Topology> services) {
        int chosen = choice.getSelectionIndex();
        int next = chosen < 0 ? -1 : services.indexOf(topologies.get(chosen));
        for (int i = 0; i < services.size(); i++) {
            if (!topologies.contains(services.get(i))) {
                next = i;
            }
        }
        topologies = services;
        choice.setItems(services.stream().map(Topology::name).toArray(String[]::new));
        choice.select(next < 0 ? services.size() - 1 : next);
        choice.setEnabled(!services.isEmpty());
        draw();
    }

    private void draw() {
        diagram = topologies.isEmpty() ? null : Diagram.of(topologies.get(choice.getSelectionIndex()));
        caption.setText(diagram == null ? "" : diagram.caption());
        canvas.redraw();
    }

    private void paint(GC gc, Rectangle area) {
        if (diagram == null) {
            gc.setForeground(Colours.QUIET);
            Texts.drawCentred(gc, "No communicator to draw yet", area.width / 2.0, area.height / 2.0);
        } else if (!diagram.places().isEmpty()) {
            new Painter(gc, area, diagram).paint();
        }
    }
}
