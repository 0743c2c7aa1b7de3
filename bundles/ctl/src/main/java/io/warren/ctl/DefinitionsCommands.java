package io.warren.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.Admin;
import io.warren.api.admin.DefinitionsAdmin;
import io.warren.formats.DefinitionsExport;
import io.warren.formats.DefinitionsFile;
import io.warren.formats.DefinitionsImport;
import io.warren.formats.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Definitions files, of the whole node or of the virtual host that {@code -p} names. */
record DefinitionsCommands(Call call) {
    @Command(
            description = {
                "Import a definitions file, all of it or nothing",
                "Without FILE it reads standard input. With -p everything goes into that virtual host."
            },
            footer = {"definitions.json", "-p staging < orders.json"})
    void importDefinitions(
            @Option(names = "--format", paramLabel = "json", defaultValue = "json", description = "the only format")
                    String format,
            @Parameters(paramLabel = "FILE", arity = "0..1", defaultValue = Caller.STANDARD_STREAM) String file)
            throws IOException {
        requireJson(format);
        DefinitionsAdmin definitions = call.admin().definitions();
        boolean piped = file.equals(Caller.STANDARD_STREAM);
        byte[] json = call.caller().read(file);
        call.announce(
                "Importing definitions in JSON from " + (piped ? "standard input" : "a file at \"" + file + "\""));
        List<String> remarks;
        try {
            remarks = DefinitionsImport.apply(
                    List.of(new DefinitionsFile(piped ? "stdin" : file, json)),
                    call.options().virtualHost,
                    definitions);
        } catch (BrokerException refusal) {
            // Each mistake is on a line of its own.
            throw refusal.code() == ReplyCode.PRECONDITION_FAILED
                    ? new Failure(ExitCode.BAD_DATA, refusal.detail().lines().toList())
                    : refusal;
        }
        for (String remark : remarks) {
            call.warn(remark);
        }
        call.out().note("Successfully imported definitions.");
    }

    @Command(
            description = {
                "Export the definitions to a file that only you can read",
                "The FILE - is standard output. With -p it exports that virtual host alone."
            },
            footer = {"definitions.json", "-p orders - | gzip > orders.json.gz"})
    void exportDefinitions(
            @Option(names = "--format", paramLabel = "json", defaultValue = "json", description = "the only format")
                    String format,
            @Parameters(paramLabel = "FILE") String file)
            throws IOException {
        requireJson(format);
        boolean piped = file.equals(Caller.STANDARD_STREAM);
        Admin admin =
                piped ? call.admin() : call.announce("Exporting definitions in JSON to a file at \"" + file + "\"");
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        Json.writeIndented(DefinitionsExport.of(admin, call.options().virtualHost), json);
        if (piped) {
            json.toString(UTF_8).lines().forEach(call.out()::line);
        } else {
            call.caller().write(file, json.toByteArray());
        }
    }

    private static void requireJson(String format) {
        if (!format.equalsIgnoreCase("json")) {
            throw new Failure(ExitCode.BAD_DATA, "The format must be json; found " + format);
        }
    }
}
