package io.warren.itests.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.ops4j.pax.exam.CoreOptions.composite;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.features;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.security.PrivilegedAction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.inject.Inject;
import javax.security.auth.Subject;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.apache.karaf.shell.support.parsing.DefaultParser;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;

/** The feature {@code warren-shell} in a stock Karaf. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class ShellIT {
    private static final int PATIENCE_SECONDS = 60;

    @Inject
    SessionFactory sessions;

    @Configuration
    public Option[] configuration() throws IOException {
        return options(
                composite(new StockKarafIT().configuration()),
                features(
                        "mvn:io.warren/warren-features/" + System.getProperty("warren.version") + "/xml/features",
                        "warren-shell"));
    }

    /** The commands are registered in the order of their names. */
    @Before
    public void awaitLastCommand() throws InterruptedException {
        Instant deadline = Instant.now().plusSeconds(PATIENCE_SECONDS);
        while (sessions.getRegistry().getCommand("warren", "update_vhost_metadata") == null) {
            assertTrue("The commands never appeared", Instant.now().isBefore(deadline));
            Thread.sleep(50);
        }
    }

    @Test
    public void shellCommandsChangeAndListTheBroker() throws Exception {
        shell("admin", "warren:add_vhost 007");
        shell("admin", "warren:set_policy -p 007 ttl '^tmp\\.' '{\"message-ttl\":1000}'");

        assertEquals(
                "007\tttl\t^tmp\\.\tall\t{\"message-ttl\":1000}\t0\n",
                shell("viewer", "warren:list_policies -s -p 007"));
        assertTrue(refusal("admin", "warren:delete_user nobody").contains("nobody"));
    }

    @Test
    public void definitionsGoThroughPipesAndNotFiles() throws Exception {
        shell("admin", "echo '{\"vhosts\":[{\"name\":\"piped\"}]}' | warren:import_definitions");

        assertTrue(shell("admin", "warren:export_definitions - | grep piped").contains("piped"));
        assertTrue(refusal("admin", "warren:export_definitions out.json").contains("standard output"));
    }

    @Test
    public void aViewerChangesNothingAndSeesNoSecret() throws Exception {
        for (String line : List.of("add_vhost denied", "export_definitions -", "environment", "list_parameters")) {
            String refusal = refusal("viewer", "warren:" + line);
            assertTrue(refusal, refusal.startsWith("Command not found"));
        }
        assertTrue(refusal("other", "warren:list_queues").startsWith("Command not found"));
        assertFalse(shell("viewer", "warren:list_vhosts").contains("denied"));
    }

    @Test
    public void completionOffersWhatTheUserMayUse() throws Exception {
        assertEquals(List.of("warren:list_queues "), complete("viewer", "warren:list_q"));
        assertEquals(List.of("messages_ready "), complete("viewer", "warren:list_queues name messages_r"));
        assertEquals(List.of("guest "), complete("admin", "warren:delete_user "));
        assertEquals(List.of(), complete("other", "warren:delete_user "));
    }

    private String shell(String role, String line) throws Exception {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        return as(role, () -> {
            try (Session session = session(output)) {
                session.execute(line);
                return output.toString(UTF_8);
            }
        });
    }

    private String refusal(String role, String line) {
        return assertThrows(line, ExecutionException.class, () -> shell(role, line))
                .getCause()
                .getMessage();
    }

    private List<String> complete(String role, String line) throws Exception {
        return as(role, () -> {
            try (Session session = session(new ByteArrayOutputStream())) {
                List<String> candidates = new ArrayList<>();
                CommandLine typed = new DefaultParser().parse(session, line, line.length());
                for (Command command : sessions.getRegistry().getCommands()) {
                    if (command.getScope().equals("warren")) {
                        command.getCompleter(false).complete(session, typed, candidates);
                    }
                }
                return candidates;
            }
        });
    }

    private Session session(ByteArrayOutputStream output) {
        PrintStream stream = new PrintStream(output, true, UTF_8);
        return sessions.create(InputStream.nullInputStream(), stream, stream);
    }

    /** Each user gets a thread, as a session does, for Karaf remembers by thread which commands are visible. */
    private static <T> T as(String role, Callable<T> action) throws Exception {
        Subject user = new Subject();
        user.getPrincipals().add(new RolePrincipal(role));
        FutureTask<T> task = new FutureTask<>(action);
        PrivilegedAction<Thread> inheritingTheUser = () -> new Thread(task);
        Subject.doAs(user, inheritingTheUser).start();
        return task.get();
    }
}
