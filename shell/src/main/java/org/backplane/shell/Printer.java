package org.backplane.shell;

import java.util.Locale;
import org.apache.felix.service.command.Converter;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.diagnosis.Holding;
import org.backplane.gpu.DeviceInfo;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Prints what the commands return, one line for each element. */
@Component
public final class Printer implements Converter {
    @Override
    public @Nullable Object convert(Class<?> type, Object value) {
        return null;
    }

    @Override
    public @Nullable CharSequence format(Object value, int level, Converter others) {
        if (value instanceof Diagnosis diagnosis) {
            return diagnosis.describe();
        }
        if (value instanceof DeviceInfo device) {
            return String.format(
                    Locale.ROOT,
                    "%-6s %2d  %s, %d MiB",
                    device.provider(),
                    device.index(),
                    device.name(),
                    device.memoryBytes() >> 20);
        }
        if (value instanceof Holding holding) {
            return String.format(Locale.ROOT, "%-32s %6d  %s", holding.bundle(), holding.count(), holding.handle());
        }
        return null;
    }
}
