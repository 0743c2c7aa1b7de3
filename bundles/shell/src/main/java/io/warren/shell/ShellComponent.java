package io.warren.shell;

import io.warren.api.admin.Admin;
import io.warren.api.admin.Administration;
import io.warren.ctl.Commands;
import java.util.List;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers the commands while there is a broker. Karaf's command ACL decides who may run them. */
@Component(service = {})
public final class ShellComponent {
    private final Registry registry;
    private final List<ShellCommand> commands;

    @Activate
    public ShellComponent(@Reference SessionFactory sessions, @Reference Administration administration) {
        Admin admin = administration.unrestricted();
        registry = sessions.getRegistry();
        commands = Commands.summaries().entrySet().stream()
                .map(command -> new ShellCommand(command.getKey(), command.getValue(), admin))
                .toList();
        commands.forEach(registry::register);
    }

    @Deactivate
    void deactivate() {
        commands.forEach(registry::unregister);
    }
}
