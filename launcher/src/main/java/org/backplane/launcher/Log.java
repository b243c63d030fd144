package org.backplane.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/**
 * Writes each of Backplane's log records as one line on standard error. Java makes this when the first record of any
 * logger is written, so a quiet job does not pay for logging. Other loggers keep Java's defaults.
 */
public final class Log {
    private static final String CONFIGURATION_CLASS = "java.util.logging.config.class";
    private static final String CONFIGURATION_FILE = "java.util.logging.config.file";

    public Log() throws IOException {
        Path defaults = Path.of(System.getProperty("java.home"), "conf", "logging.properties");
        try (InputStream file = Files.newInputStream(defaults)) {
            LogManager.getLogManager().readConfiguration(file);
        }
        Lines.OURS.setUseParentHandlers(false);
        Lines.OURS.addHandler(new Lines());
    }

    /** Takes effect unless the user has configured logging. */
    static void install() {
        if (System.getProperty(CONFIGURATION_CLASS) == null && System.getProperty(CONFIGURATION_FILE) == null) {
            System.setProperty(CONFIGURATION_CLASS, Log.class.getName());
        }
    }

    private static final class Lines extends Handler {
        /** A logger that nothing holds is collected, with its settings. */
        static final Logger OURS = Logger.getLogger("org.backplane");

        @Override
        public void publish(LogRecord record) {
            String cause = record.getThrown() == null ? "" : ": " + record.getThrown();
            String message = new SimpleFormatter().formatMessage(record) + cause;
            System.err.println("backplane: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
        }

        @Override
        public void flush() {
            System.err.flush();
        }

        @Override
        public void close() {}
    }
}
