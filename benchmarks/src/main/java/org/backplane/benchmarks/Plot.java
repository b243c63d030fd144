package org.backplane.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.BitmapEncoder.BitmapFormat;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategorySeries.CategorySeriesRenderStyle;
import org.knowm.xchart.style.Styler.ChartTheme;
import org.knowm.xchart.style.Styler.LegendPosition;

/** Draws each contender's time, as a multiple of C's, against the size of the message. */
final class Plot {
    private Plot() {}

    /** At least one of the cases must be blocking. */
    static void draw(Results results, Path file) throws IOException {
        CategoryChart chart = new CategoryChart(900, 480, ChartTheme.Matlab);
        chart.setTitle(results.configuration().title + ", 2 ranks: lower is better");
        chart.setXAxisTitle("Message size (geometric mean of the blocking operations)");
        chart.setYAxisTitle("Time divided by C's time");
        chart.getStyler()
                .setDefaultSeriesRenderStyle(CategorySeriesRenderStyle.Line)
                .setOverlapped(true);
        chart.getStyler().setYAxisMin(0.0).setLegendPosition(LegendPosition.InsideNW);

        List<Integer> sizes = results.cases().stream()
                .filter(measured -> measured.operation().isBasic())
                .map(Case::bytes)
                .distinct()
                .sorted()
                .toList();
        for (Contender contender : results.contenders()) {
            List<Double> ratios = sizes.stream()
                    .map(bytes -> results.mean(measured -> measured.bytes() == bytes, contender, Contender.C)
                            .orElseThrow())
                    .toList();
            chart.addSeries(contender.title(), sizes.stream().map(Case::size).toList(), ratios);
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            BitmapEncoder.saveBitmap(chart, out, BitmapFormat.PNG);
        }
    }
}
