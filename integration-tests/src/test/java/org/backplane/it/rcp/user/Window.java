package org.backplane.it.rcp.user;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;

/** The product's window, for another thread. Each call needs the UI thread, and so hangs if that is blocked. */
final class Window {
    private final Display display = Display.getDefault();

    /** Says what it waits for, which the test shows if its deadline passes. */
    static void await(String what, BooleanSupplier condition) {
        System.out.println("awaiting " + what);
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    /** Waits for a label that matches a pattern, and returns its text. */
    String awaitLabel(String pattern) {
        String[] found = new String[1];
        await(pattern, () -> {
            found[0] = ui(() -> all(Label.class)
                    .map(Label::getText)
                    .filter(text -> text.matches(pattern))
                    .findFirst()
                    .orElse(null));
            return found[0] != null;
        });
        return found[0];
    }

    void press(String text) {
        act(() -> {
            Button button = all(Button.class)
                    .filter(each -> each.getText().replace("&", "").equals(text) && each.isEnabled())
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(text + " is not enabled"));
            button.notifyListeners(SWT.Selection, new Event());
        });
    }

    void set(String field, int value) {
        act(() -> ((Spinner) field(field)).setSelection(value));
    }

    void choose(String field, String item) {
        await(item + " as a choice", () -> choices(field).contains(item));
        act(() -> ((Combo) field(field)).setText(item));
    }

    List<String> choices(String field) {
        return ui(() -> List.of(((Combo) field(field)).getItems()));
    }

    /** The first three cells of each row of the table. */
    List<String> rows() {
        return ui(() -> all(Table.class)
                .flatMap(table -> Arrays.stream(table.getItems()))
                .map(row -> String.join(" ", row.getText(0), row.getText(1), row.getText(2)))
                .toList());
    }

    /** Selects a row, and returns what is then shown below the table. */
    String select(String row) {
        int index = rows().indexOf(row);
        return ui(() -> {
            Table table = all(Table.class).findFirst().orElseThrow();
            table.select(index);
            table.notifyListeners(SWT.Selection, new Event());
            return all(Text.class).toList().get(1).getText();
        });
    }

    String output() {
        return ui(() -> all(Text.class).findFirst().orElseThrow().getText());
    }

    int percent() {
        return ui(() -> all(ProgressBar.class)
                .mapToInt(bar -> 100 * bar.getSelection() / bar.getMaximum())
                .sum());
    }

    /** How many pixels of the screen have such a colour. */
    long count(Predicate<RGB> colour) {
        ImageData screen = screenshot();
        return IntStream.range(0, screen.width * screen.height)
                .mapToObj(i -> screen.palette.getRGB(screen.getPixel(i % screen.width, i / screen.width)))
                .filter(colour)
                .count();
    }

    void save(Path file) {
        ImageLoader loader = new ImageLoader();
        loader.data = new ImageData[] {screenshot()};
        act(() -> loader.save(file.toString(), SWT.IMAGE_PNG));
    }

    void close() {
        display.asyncExec(
                () -> all(Button.class).findFirst().orElseThrow().getShell().close());
    }

    private ImageData screenshot() {
        return ui(() -> {
            Rectangle bounds = display.getBounds();
            Image image = new Image(display, bounds.width, bounds.height);
            GC gc = new GC(display);
            gc.copyArea(image, 0, 0);
            gc.dispose();
            ImageData data = image.getImageData();
            image.dispose();
            return data;
        });
    }

    private Control field(String title) {
        Label label = all(Label.class)
                .filter(each -> each.getText().equals(title))
                .findFirst()
                .orElseThrow();
        return label.getParent().getChildren()[1];
    }

    private <T> Stream<T> all(Class<T> type) {
        return Arrays.stream(display.getShells())
                .flatMap(Window::family)
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static Stream<Control> family(Control control) {
        Control[] children = control instanceof Composite parent ? parent.getChildren() : new Control[0];
        return Stream.concat(Stream.of(control), Arrays.stream(children).flatMap(Window::family));
    }

    private void act(Runnable action) {
        CompletableFuture.runAsync(action, display::asyncExec).join();
    }

    private <T> T ui(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, display::asyncExec).join();
    }
}
