package org.backplane.conformance.mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;

/** Makes the spans of one trial, each a slice between sentinels, and checks every element of them afterwards. */
final class Spans implements AutoCloseable {
    final Random random;

    private final Allocator allocator;
    private final Element element;
    private final Deck<Storage> sources;
    private final Deck<Storage> targets;
    private final List<Allocation<?>> allocations = new ArrayList<>();
    private final List<Runnable> checks = new ArrayList<>();
    private final List<String> descriptions = new ArrayList<>();

    Spans(Allocator allocator, Element element, Deck<Storage> sources, Deck<Storage> targets, Random random) {
        this.allocator = allocator;
        this.element = element;
        this.sources = sources;
        this.targets = targets;
        this.random = random;
    }

    /** A span that the call only reads, and that may be read-only. */
    Span<Object> input(long[] values) {
        return create(sources.draw(), random.nextBoolean(), values, values);
    }

    /** A span of sentinels, in which the call must leave the expected values. */
    Span<Object> output(long[] expected) {
        return inPlace(Model.filled(expected.length, Model.UNTOUCHED), expected);
    }

    /** A span that the call must change from one content to another. */
    Span<Object> inPlace(long[] before, long[] after) {
        return create(targets.draw(), false, before, after);
    }

    /** What a rank passes for an argument that it has no use for: null, or a span that must not change. */
    @Nullable
    Span<Object> unused(int count) {
        return random.nextBoolean() ? null : output(Model.filled(random.nextInt(2 * count + 1), Model.UNTOUCHED));
    }

    void verify() {
        checks.forEach(Runnable::run);
    }

    @Override
    public void close() {
        allocations.forEach(Allocation::close);
    }

    @Override
    public String toString() {
        return descriptions.toString();
    }

    private Span<Object> create(Storage storage, boolean readOnly, long[] before, long[] after) {
        int margin = 1 + random.nextInt(20);
        long[] content = new long[before.length + 2 * margin];
        long stream = random.nextLong();
        for (int i = 0; i < content.length; i++) {
            long value = at(before, i - margin);
            content[i] = value == Model.UNTOUCHED ? element.valueOf(Model.mix(stream, i)) : value;
        }
        Storage.Views views = storage.create(element, content.length, allocator, allocations::add);
        element.write(content, views.writable());
        String description = before.length + " in " + (readOnly ? "read-only " : "") + storage;
        descriptions.add(description);
        checks.add(() -> compare(description, element.read(views.writable()), content, after, margin));
        return (readOnly ? views.readOnly() : views.writable()).slice(margin, before.length);
    }

    private static void compare(String description, long[] found, long[] initial, long[] after, int margin) {
        for (int i = 0; i < found.length; i++) {
            long wanted = at(after, i - margin);
            long expected = wanted == Model.UNTOUCHED ? initial[i] : wanted;
            if (found[i] != expected && wanted != Model.UNSPECIFIED) {
                throw new AssertionError("element " + (i - margin) + " of " + description + " is " + found[i] + ", was "
                        + initial[i] + " and should be " + expected);
            }
        }
    }

    private static long at(long[] values, int index) {
        return index >= 0 && index < values.length ? values[index] : Model.UNTOUCHED;
    }
}
