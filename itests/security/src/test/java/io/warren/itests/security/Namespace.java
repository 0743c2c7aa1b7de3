package io.warren.itests.security;

import io.warren.itests.harness.Command;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A network of its own, with no way to the machine's. It has no name, and vanishes with its last process. */
final class Namespace implements AutoCloseable {
    private final Process keeper;

    Namespace() throws IOException {
        keeper = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo && exec cat")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        // Until it speaks, the process is still in the machine's network.
        if (keeper.getInputStream().read() < 0) {
            throw new IOException("Cannot make a network namespace; that needs root");
        }
        ip("link set lo up");
    }

    /** Joins two namespaces with a cable, and gives each end its address. */
    void connect(String address, Namespace other, String otherAddress) throws IOException {
        ip("link add cable type veth peer name cable netns " + other.keeper.pid());
        plugIn(address);
        other.plugIn(otherAddress);
    }

    ProcessBuilder command(String... words) {
        List<String> command = new ArrayList<>(List.of("nsenter", "--net", "--target", "" + keeper.pid()));
        command.addAll(List.of(words));
        return new ProcessBuilder(command);
    }

    @Override
    public void close() {
        keeper.destroy();
    }

    private void plugIn(String address) throws IOException {
        ip("address add " + address + "/24 dev cable");
        ip("link set cable up");
    }

    private void ip(String arguments) throws IOException {
        Command.run(command(("ip " + arguments).split(" ")));
    }
}
