package org.backplane.rcp.ui;

import org.eclipse.swt.graphics.Color;

/** Colours that can be read on a light theme and on a dark one. */
public final class Colours {
    public static final Color ACCENT = new Color(0x35, 0x74, 0xd4);
    public static final Color WHITE = new Color(0xff, 0xff, 0xff);
    public static final Color GOOD = new Color(0x21, 0x8c, 0x4f);
    public static final Color BAD = new Color(0xd6, 0x33, 0x33);
    public static final Color QUIET = new Color(0x77, 0x7d, 0x86);

    private Colours() {}
}
