package org.backplane.rcp.ui;

import org.eclipse.e4.ui.di.UISynchronize;
import org.eclipse.swt.widgets.Widget;

/** The way to a part's widgets from other threads, such as those on which services are injected again. */
public record Screen(UISynchronize ui, Widget part) {
    /** Has the UI thread make a change, unless the part is closed first. It never waits. */
    public void later(Runnable change) {
        ui.asyncExec(() -> {
            if (!part.isDisposed()) {
                change.run();
            }
        });
    }
}
