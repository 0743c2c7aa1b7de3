package io.warren.server;

import io.warren.server.conf.Conf;
import io.warren.spi.config.AccessSettings;
import io.warren.spi.config.JaasSettings;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.node.NodeObserver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts a standalone node. Its bundle starts before the broker's, whose components wait for the settings that it
 * delivers. The distribution keeps Config Admin in memory, so these never reach a disk or outlive the process.
 */
@Component(service = {})
public final class Server {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private final BundleContext context;
    private final Supervisor supervisor;

    @Activate
    public Server(
            BundleContext context, @Reference ConfigurationAdmin admin, @Reference ServiceComponentRuntime runtime)
            throws InterruptedException {
        this.context = context;
        KarafHost host = new KarafHost(context);
        supervisor = new Supervisor(context.getProperty("warren.node.name"), System.out, System.err, host);
        context.registerService(NodeObserver.class, supervisor, null);
        host.afterBoot(() -> {
            if (supervisor.starting()) {
                String reason = StartupCheck.diagnose(runtime);
                supervisor.failed(reason, new IllegalStateException("the node did not become ready"));
            }
        });
        try {
            configure(admin);
        } catch (IOException | RuntimeException e) {
            supervisor.fail(String.valueOf(e.getMessage()));
        }
    }

    private void configure(ConfigurationAdmin admin) throws IOException, InterruptedException {
        String file = context.getProperty("warren.config.file");
        String name = context.getProperty("warren.node.name");
        Conf conf = Conf.read(file == null || file.isEmpty() ? null : Path.of(file), System.getenv(), name);
        conf.notices().forEach(System.err::println);
        if (!conf.mistakes().isEmpty()) {
            supervisor.fail("its configuration has mistakes\n  " + String.join("\n  ", conf.mistakes()));
            return;
        }
        Map<String, String> values = new HashMap<>(conf.values());
        values.put(NodeSettings.NODE_NAME.key(), name);
        values.put(NodeSettings.DATA_DIR.key(), context.getProperty("warren.data.dir"));
        // The distribution has no users in Karaf's own realm, whose file would be shared by every node.
        if (AccessSettings.authBackends(Settings.of(values)).contains(JaasSettings.BACKEND)) {
            values.putIfAbsent(JaasSettings.USERS_FILE.key(), "users.properties");
        }

        Log.open(Settings.of(values), admin, context);
        conf.notices().forEach(LOG::warn);
        admin.getConfiguration(Settings.PID, "?").update(FrameworkUtil.asDictionary(values));
    }
}
