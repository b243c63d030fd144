package org.backplane.rcp.ui;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** Ways of showing text. */
public final class Texts {
    private Texts() {}

    /** Adds a row to a grid layout, for text that was written for a terminal. */
    public static Text console(Composite parent, int lines) {
        Text text = new Text(parent, SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL | SWT.BORDER);
        text.setFont(JFaceResources.getTextFont());
        GridDataFactory.fillDefaults()
                .grab(true, false)
                .hint(0, lines * text.getLineHeight())
                .applyTo(text);
        return text;
    }

    public static void drawCentred(GC gc, String text, double x, double y) {
        Point extent = gc.stringExtent(text);
        gc.drawString(text, (int) Math.round(x - extent.x / 2.0), (int) Math.round(y - extent.y / 2.0), true);
    }

    /** As in "1 rank" and "2 ranks". */
    public static String count(int number, String noun) {
        return String.format("%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
