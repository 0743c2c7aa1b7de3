package io.warren.ctl.client;

import io.warren.ctl.Commands;
import io.warren.ctl.ExitCode;
import io.warren.ctl.Failure;
import io.warren.ctl.Words;
import io.warren.ctl.wire.ReplyReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Sends a command line to a node, and passes on what comes back. */
public final class Warrenctl {
    private static final Set<String> LOCAL = Set.of("", "hash_password", "help", "version", "completion");

    /** The commands that wait, with how many seconds they do unless told. */
    private static final Map<String, Long> AWAITING = Map.of(
            "await_startup",
            300L,
            "wait",
            300L,
            "await_online_nodes",
            300L,
            "await_online_quorum_plus_one",
            120L,
            "await_online_synchronized_mirror",
            120L);

    private static final long RETRY_MILLIS = 100;

    private final Words words;
    private final Terminal terminal;
    private final Timer timer = new Timer(true);

    private Warrenctl(Words words, Terminal terminal) {
        this.words = words;
        this.terminal = terminal;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Terminal terminal = new Terminal();
        try {
            terminal.exit(new Warrenctl(new Words(List.of(arguments)), terminal).run(), "");
        } catch (Failure failure) {
            terminal.exit(failure.exitCode(), failure.report());
        } catch (IOException e) {
            Failure lost = new Failure(
                    ExitCode.UNAVAILABLE, "The connection to the node was lost: " + e, "The command may have run.");
            terminal.exit(lost.exitCode(), lost.report());
        }
    }

    private int run() throws IOException, InterruptedException {
        words.requireTargets();
        if (LOCAL.contains(words.command()) || words.asksForHelp()) {
            return runWithoutNode(new Unreachable("This command line was not sent to a node", "Leave out --help."));
        }
        if (Boolean.getBoolean("warren.stderr.terminal")) {
            terminal.showProgress(timer);
        }
        boolean awaiting = AWAITING.containsKey(words.command());
        long timeout = words.timeoutSeconds(AWAITING.getOrDefault(words.command(), Words.FOREVER));
        if (timeout != Words.FOREVER) {
            // A node that is awaited says for itself why it is not ready, so it gets a moment to.
            giveUpAfter(timeout, awaiting ? 2 : 0);
        }

        try {
            return awaiting ? await(timeout) : new ReplyReader(words.without("--url"), terminal, node()).run();
        } catch (Unreachable down) {
            return runWithoutNode(down);
        }
    }

    /** The node checks once for each request, so nothing is left waiting there when this process is stopped. */
    private int await(long seconds) throws IOException, InterruptedException {
        long started = System.nanoTime();
        while (true) {
            boolean last = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started) >= seconds;
            HeldErrors caller = new HeldErrors(terminal);
            try {
                int exitCode = new ReplyReader(words.without("--url"), caller, node()).run();
                if (exitCode != ExitCode.NOT_YET || last) {
                    caller.release();
                    return exitCode == ExitCode.NOT_YET ? ExitCode.UNAVAILABLE : exitCode;
                }
            } catch (Unreachable down) {
                if (last) {
                    throw down;
                }
            }
            Thread.sleep(RETRY_MILLIS);
        }
    }

    /** Help, hashing and mistakes in the command line need no node. The rest fail when they ask for one. */
    private int runWithoutNode(Unreachable down) throws IOException {
        return Commands.run(words.all(), terminal, () -> {
            throw down.asFailure();
        });
    }

    private ReplyReader.Transport node() {
        String url = words.option("--url");
        if (url == null) {
            url = System.getenv("WARREN_URL");
        }
        return url == null || url.isEmpty()
                ? new LocalNode(words.option("-n", "--node"))
                : new RemoteNode(url, words.option("--cacert"));
    }

    private void giveUpAfter(long seconds, long grace) {
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        Failure late = new Failure(
                                ExitCode.TIMEOUT,
                                words.command() + " timed out after " + seconds
                                        + " s. The node may still complete it.");
                        terminal.exit(late.exitCode(), late.report());
                    }
                },
                TimeUnit.SECONDS.toMillis(seconds + grace));
    }
}
