package org.backplane.rcp.topology;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.backplane.rcp.topology.Diagram.Link;
import org.backplane.rcp.topology.Diagram.Style;
import org.backplane.rcp.ui.Colours;
import org.backplane.rcp.ui.Texts;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Rectangle;

/** Paints a diagram once, as large as fits. */
final class Painter {
    /** Around the outermost ranks, for their discs, loops and arcs, in the diagram's units. */
    private static final double MARGIN = 0.45;

    private static final double LARGEST_UNIT = 130;
    private static final double LARGEST_RADIUS = 17;

    private final GC gc;
    private final Color paper;
    private final Color ink;
    private final List<Link> links;
    private final List<Vector> places;
    private final Vector middle;
    private final double unit;
    private final double radius;

    Painter(GC gc, Rectangle area, Diagram diagram) {
        this.gc = gc;
        paper = gc.getBackground();
        ink = gc.getForeground();
        links = diagram.links();
        DoubleSummaryStatistics xs =
                diagram.places().stream().mapToDouble(Vector::x).summaryStatistics();
        DoubleSummaryStatistics ys =
                diagram.places().stream().mapToDouble(Vector::y).summaryStatistics();
        unit = Math.min(LARGEST_UNIT, Math.min(area.width / extent(xs), area.height / extent(ys)));
        radius = Math.max(1.5, Math.min(LARGEST_RADIUS, 0.24 * unit));
        middle = new Vector(area.x + area.width / 2.0, area.y + area.height / 2.0);
        Vector centre = new Vector(xs.getMin() + xs.getMax(), ys.getMin() + ys.getMax()).times(0.5);
        places = diagram.places().stream()
                .map(place -> place.minus(centre).times(unit).plus(middle))
                .toList();
    }

    void paint() {
        gc.setAntialias(SWT.ON);
        gc.setLineWidth(radius > 8 ? 2 : 1);
        links.forEach(this::paintLink);
        gc.setLineStyle(SWT.LINE_SOLID);
        boolean numbered = gc.stringExtent(String.valueOf(places.size() - 1)).x <= 2 * radius - 4;
        for (int rank = 0; rank < places.size(); rank++) {
            Vector place = places.get(rank);
            fillDisc(place, radius, Colours.ACCENT);
            if (numbered) {
                gc.setForeground(Colours.WHITE);
                Texts.drawCentred(gc, String.valueOf(rank), place.x(), place.y());
            }
        }
    }

    private void paintLink(Link link) {
        Vector from = places.get(link.from());
        Vector to = places.get(link.to());
        gc.setForeground(link.style() == Style.WRAP ? Colours.ACCENT : Colours.QUIET);
        gc.setLineStyle(link.style() == Style.WRAP ? SWT.LINE_DOT : SWT.LINE_SOLID);
        if (link.from() == link.to()) {
            Vector outward = from.minus(middle).length() < 1 ? new Vector(0, -1) : from.minus(middle);
            Path loop = circle(from.plus(outward.withLength(1.1 * radius)), 0.7 * radius);
            gc.drawPath(loop);
            loop.dispose();
            paintLabel(link.label(), from.plus(outward.withLength(2.5 * radius)));
            return;
        }
        Vector halfway = from.plus(to).times(0.5);
        Vector aside = to.minus(from).turned(Math.PI / 2).withLength(1);
        double bow = switch (link.style()) {
            case LINE, ARROW -> 0;
            case CURVED_ARROW -> 0.16 * unit;
            // An arc swings clear of the ranks that it passes, on the side that is nearer to the outside.
            case WRAP ->
                halfway.plus(aside).minus(middle).length()
                                >= halfway.minus(aside).minus(middle).length()
                        ? 0.36 * unit
                        : -0.36 * unit;
        };
        Vector control = halfway.plus(aside.times(2 * bow));
        Vector start = from.plus(control.minus(from).withLength(radius));
        Vector end = to.plus(control.minus(to).withLength(radius));
        Path curve = new Path(gc.getDevice());
        curve.moveTo((float) start.x(), (float) start.y());
        curve.quadTo((float) control.x(), (float) control.y(), (float) end.x(), (float) end.y());
        gc.drawPath(curve);
        curve.dispose();
        if (link.style() == Style.ARROW || link.style() == Style.CURVED_ARROW) {
            paintArrowhead(end, control.minus(to).withLength(Math.max(4, 0.7 * radius)));
        }
        paintLabel(link.label(), halfway.plus(aside.times(bow)));
    }

    private void paintArrowhead(Vector tip, Vector back) {
        Path head = new Path(gc.getDevice());
        head.moveTo((float) tip.x(), (float) tip.y());
        for (double angle : new double[] {-0.4, 0.4}) {
            Vector corner = tip.plus(back.turned(angle));
            head.lineTo((float) corner.x(), (float) corner.y());
        }
        fill(head, Colours.QUIET);
    }

    private void paintLabel(String label, Vector place) {
        if (!label.isEmpty() && unit >= 3 * gc.getFontMetrics().getHeight()) {
            fillDisc(place, gc.stringExtent(label).x / 2.0 + 4, paper);
            gc.setForeground(ink);
            Texts.drawCentred(gc, label, place.x(), place.y());
        }
    }

    private void fillDisc(Vector centre, double size, Color colour) {
        fill(circle(centre, size), colour);
    }

    private void fill(Path shape, Color colour) {
        gc.setBackground(colour);
        gc.fillPath(shape);
        shape.dispose();
    }

    private Path circle(Vector centre, double size) {
        Path circle = new Path(gc.getDevice());
        circle.addArc(
                (float) (centre.x() - size),
                (float) (centre.y() - size),
                (float) (2 * size),
                (float) (2 * size),
                0,
                360);
        return circle;
    }

    private static double extent(DoubleSummaryStatistics values) {
        return values.getMax() - values.getMin() + 2 * MARGIN;
    }
}
