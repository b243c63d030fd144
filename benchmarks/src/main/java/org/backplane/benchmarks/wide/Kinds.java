package org.backplane.benchmarks.wide;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.backplane.benchmarks.Scorecard;
import org.backplane.benchmarks.Table;
import org.backplane.benchmarks.job.Baseline;
import org.backplane.benchmarks.job.Buffer;
import org.backplane.benchmarks.job.Loops;
import org.backplane.benchmarks.job.Race;
import org.backplane.benchmarks.job.Timing;
import org.backplane.ffi.Ffi;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;

/** An exchange through every kind of span, at odd lengths, beside C. All kinds share the core's compiled code. */
record Kinds(Communicator world, Baseline baseline, Allocator allocator, Ffi ffi, Optional<Gpu> gpu) {
    private static final List<Integer> COUNTS = List.of(0, 3, 777, 30_001, 1_000_003);

    /** Beyond this, making the array is what would be measured. */
    private static final int MOST_IN_NEW_ARRAY = 1000;

    String measure(int rounds) throws InterruptedException {
        Map<Integer, Map<String, Timing>> rows = new LinkedHashMap<>();
        for (int count : COUNTS) {
            Buffer out = new Buffer(allocator, ffi, count + 1);
            Buffer in = new Buffer(allocator, ffi, count + 1);
            Map<String, Race.Entry> entries = new LinkedHashMap<>();
            entries.put(
                    "C",
                    entry(
                            out.span(false).slice(0, count),
                            in.span(false).slice(0, count),
                            times -> baseline.exchange(out.address(), in.address(), count, 1 - world.rank(), times)));
            List<DeviceAllocation<Double>> onDevice = new ArrayList<>();
            kinds(count, onDevice).forEach((name, kind) -> entries.put(name, reusing(kind.apply(out), kind.apply(in))));
            entries.put("new slices", entry(slice(out, count), slice(in, count), times -> {
                for (int i = 0; i < times; i++) {
                    exchange(slice(out, count), slice(in, count));
                }
            }));
            if (count <= MOST_IN_NEW_ARRAY) {
                entries.put("new arrays", entry(slice(out, count), slice(in, count), times -> {
                    for (int i = 0; i < times; i++) {
                        exchange(Span.of(Arrays.copyOfRange(out.array(), 1, count + 1)), slice(in, count));
                    }
                }));
            }
            Race race = new Race(world, count * Double.BYTES, 1, List.copyOf(entries.values()));
            race.verify();
            Iterator<Timing> timings = race.measure(rounds).iterator();
            Map<String, Timing> row = new LinkedHashMap<>();
            entries.keySet().forEach(name -> row.put(name, timings.next()));
            rows.put(count, row);
            onDevice.forEach(DeviceAllocation::close);
        }
        Table<Map.Entry<Integer, Map<String, Timing>>> table = new Table<>(List.copyOf(rows.entrySet()));
        table.column("Doubles", row -> row.getKey().toString());
        for (String name : rows.values().iterator().next().keySet()) {
            table.column(name.equals("C") ? name : name + " / C", row -> cell(name, row.getValue()));
        }
        return table.toString();
    }

    private static String cell(String name, Map<String, Timing> row) {
        Timing c = Objects.requireNonNull(row.get("C"));
        if (!row.containsKey(name)) {
            return "";
        }
        return name.equals("C")
                ? Scorecard.duration(c.time())
                : String.format(
                        Locale.ROOT,
                        "%.2f",
                        Objects.requireNonNull(row.get(name)).ratioTo(c));
    }

    private Map<String, Function<Buffer, Span<Double>>> kinds(int count, List<DeviceAllocation<Double>> onDevice) {
        Map<String, Function<Buffer, Span<Double>>> kinds = new LinkedHashMap<>();
        kinds.put("native", memory -> memory.span(false).slice(0, count));
        kinds.put("slice", memory -> slice(memory, count));
        kinds.put("direct buffer", memory -> Span.of(memory.elements(false).slice(0, count)));
        kinds.put("heap buffer", memory -> Span.of(memory.elements(true).slice(0, count)));
        gpu.ifPresent(provider -> kinds.put("device", memory -> {
            DeviceAllocation<Double> made = provider.current().allocate(ElementType.DOUBLE, count + 1);
            onDevice.add(made);
            return made.span().slice(0, count);
        }));
        return kinds;
    }

    private static Span<Double> slice(Buffer memory, int count) {
        return Span.of(memory.array()).slice(1, count);
    }

    private Race.Entry reusing(Span<Double> out, Span<Double> in) {
        return entry(out, in, times -> {
            for (int i = 0; i < times; i++) {
                exchange(out, in);
            }
        });
    }

    private void exchange(Span<Double> out, Span<Double> in) {
        world.sendReceive(out, 1 - world.rank(), 0, in, 1 - world.rank(), 0);
    }

    private Race.Entry entry(Span<Double> out, Span<Double> in, Loops loops) {
        long last = out.count() - 1;
        return new Race.Entry(loops, (batch, probes, iterations) -> {
            if (last >= 0) {
                out.set(last, 2.0 * batch + world.rank());
            }
            world.barrier();
            return () -> {
                if (last >= 0 && in.get(last) != 2.0 * batch + 1 - world.rank()) {
                    throw new IllegalStateException("an exchange into " + in + " gave a wrong result");
                }
            };
        });
    }
}
