package org.backplane.rcp.heat;

import org.backplane.rcp.ui.Colours;
import org.backplane.rcp.ui.Texts;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Paints a frame, with the tile of each rank and a scale of temperatures. */
final class PlateView {
    private static final int GAP = 12;
    private static final int SCALE_WIDTH = 14;
    private static final int TICKS = 4;

    private final Canvas canvas;
    private Plate.@Nullable Frame shown;

    PlateView(Composite parent) {
        canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(canvas);
        canvas.addPaintListener(event -> paint(event.gc, canvas.getClientArea()));
    }

    void show(Plate.Frame frame) {
        shown = frame;
        canvas.redraw();
    }

    private void paint(GC gc, Rectangle area) {
        if (shown == null) {
            gc.setForeground(Colours.QUIET);
            Texts.drawCentred(
                    gc, "Press Run to spread a spiral of heat over a plate", area.width / 2.0, area.height / 2.0);
            return;
        }
        int beside = GAP + SCALE_WIDTH + GAP / 2 + gc.stringExtent(temperature(0)).x;
        int edge = Math.min(area.width - beside, area.height);
        if (edge > 0) {
            Rectangle square = new Rectangle((area.width - beside - edge) / 2, (area.height - edge) / 2, edge, edge);
            paintImage(gc, shown.image(), square);
            paintScale(gc, shown, new Rectangle(square.x + edge + GAP, square.y, SCALE_WIDTH, edge));
            paintTiles(gc, shown.plate(), square);
        }
    }

    private static void paintScale(GC gc, Plate.Frame frame, Rectangle bar) {
        byte[] shades = new byte[Plate.SHADES];
        for (int i = 0; i < shades.length; i++) {
            shades[i] = (byte) (shades.length - 1 - i);
        }
        paintImage(gc, frame.plate().image(1, shades), bar);
        int span = bar.height - gc.getFontMetrics().getHeight();
        for (int tick = 0; tick <= TICKS; tick++) {
            String label = temperature(frame.hottest() * (TICKS - tick) / TICKS);
            gc.drawString(label, bar.x + bar.width + GAP / 2, bar.y + span * tick / TICKS, true);
        }
    }

    private static void paintTiles(GC gc, Plate plate, Rectangle square) {
        gc.setForeground(Colours.WHITE);
        gc.setAlpha(70);
        for (int row = 1; row < plate.rows(); row++) {
            int y = square.y + square.height * row / plate.rows();
            gc.drawLine(square.x, y, square.x + square.width - 1, y);
        }
        for (int column = 1; column < plate.columns(); column++) {
            int x = square.x + square.width * column / plate.columns();
            gc.drawLine(x, square.y, x, square.y + square.height - 1);
        }
        gc.setAlpha(190);
        int ranks = plate.rows() * plate.columns();
        if (gc.stringExtent("rank " + ranks).x + GAP < square.width / plate.columns()
                && gc.getFontMetrics().getHeight() + GAP < square.height / plate.rows()) {
            for (int rank = 0; rank < ranks; rank++) {
                int x = square.x + square.width * (rank % plate.columns()) / plate.columns();
                int y = square.y + square.height * (rank / plate.columns()) / plate.rows();
                gc.drawString("rank " + rank, x + GAP / 2, y + GAP / 3, true);
            }
        }
    }

    private static void paintImage(GC gc, ImageData data, Rectangle place) {
        Image image = new Image(gc.getDevice(), data);
        gc.drawImage(image, 0, 0, data.width, data.height, place.x, place.y, place.width, place.height);
        image.dispose();
    }

    private static String temperature(double value) {
        return String.format("%.2f", value);
    }
}
