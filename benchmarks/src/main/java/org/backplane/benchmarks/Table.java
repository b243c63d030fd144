package org.backplane.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A Markdown table that is built column by column, and padded so that it also reads well on a terminal. */
public final class Table<R> {
    private final List<R> rows;
    private final List<List<String>> columns = new ArrayList<>();

    public Table(List<R> rows) {
        this.rows = rows;
    }

    /** Adds a column, unless all its cells are empty. */
    public void column(String heading, Function<R, String> cell) {
        List<String> cells = new ArrayList<>(rows.stream().map(cell).toList());
        if (cells.stream().allMatch(String::isEmpty)) {
            return;
        }
        cells.add(0, heading);
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        cells.add(1, "-".repeat(width));
        columns.add(cells.stream()
                .map(text -> text + " ".repeat(width - text.length()))
                .toList());
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < rows.size() + 2; line++) {
            for (List<String> column : columns) {
                text.append("| ").append(column.get(line)).append(' ');
            }
            text.append("|\n");
        }
        return text.toString();
    }
}
