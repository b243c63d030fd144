package org.backplane.deploy;

import java.io.File;
import java.io.IOException;
import java.lang.System.Logger.Level;
import org.apache.felix.fileinstall.ArtifactInstaller;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.MetaTypeService;

/**
 * Takes each {@code .jar} and {@code .cfg} from FileInstall. A bad file is reported and changes nothing. If this starts
 * before FileInstall, the folder's first contents are in force by the time that FileInstall has started.
 */
@Component(immediate = true, service = ArtifactInstaller.class, property = Constants.SERVICE_RANKING + ":Integer=100")
public final class Deployer implements ArtifactInstaller, SynchronousBundleListener {
    /** The framework property that is {@code true} on the ranks that leave reporting to another. */
    private static final String QUIET = "org.backplane.deploy.quiet";

    private final Bundle watcher = FrameworkUtil.getBundle(ArtifactInstaller.class);
    private final BundleContext context;
    private final Jars jars;
    private final Settings settings;

    @Activate
    public Deployer(BundleContext context, @Reference ConfigurationAdmin admin, @Reference MetaTypeService types) {
        this.context = context;
        this.jars = new Jars(context, this::report);
        this.settings = new Settings(context, admin, types);
        context.addBundleListener(this);
    }

    @Deactivate
    void deactivate() {
        context.removeBundleListener(this);
    }

    @Override
    public boolean canHandle(File file) {
        return isJar(file) || file.getName().endsWith(Settings.SUFFIX);
    }

    @Override
    public void install(File file) {
        update(file);
    }

    @Override
    public void update(File file) {
        change(file, isJar(file) ? () -> jars.put(file.toPath()) : () -> settings.put(file.toPath()));
    }

    @Override
    public void uninstall(File file) {
        change(file, isJar(file) ? () -> jars.remove(file.toPath()) : () -> settings.remove(file.toPath()));
    }

    /** The first bundles start together, since they may need each other, and find their settings in place. */
    @Override
    public void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.STARTED && event.getBundle().equals(watcher)) {
            settings.awaitDelivery();
            jars.startAll();
        }
    }

    private void change(File file, Change change) {
        try {
            change.make();
        } catch (Refusal refusal) {
            report(file + " is ignored: it " + refusal.getMessage());
        } catch (IOException | BundleException | RuntimeException e) {
            report(file + " is ignored: " + e);
        }
        if (watcher.getState() == Bundle.ACTIVE) {
            jars.startAll();
        }
    }

    private void report(String message) {
        if (!Boolean.parseBoolean(context.getProperty(QUIET))) {
            System.getLogger("org.backplane.deploy").log(Level.WARNING, message);
        }
    }

    private static boolean isJar(File file) {
        return file.getName().endsWith(".jar");
    }

    private interface Change {
        void make() throws Refusal, IOException, BundleException;
    }
}
