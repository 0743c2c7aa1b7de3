package io.warren.ctl;

import io.warren.api.ReplyCode;
import io.warren.api.admin.HostAdmin;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.HostInfo;
import io.warren.formats.Catalog;
import io.warren.formats.Json;
import io.warren.formats.JsonObject;
import io.warren.formats.Shapes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Virtual hosts, their limits and their tracing. */
record HostCommands(Call call) {
    private static final Catalog<VirtualHostDefinition> LIMITS = Catalog.<VirtualHostDefinition>empty()
            .with("vhost", VirtualHostDefinition::name)
            .with("limits", host -> Json.text(new TreeMap<>(host.limits())));

    /** Settings, of which those that are left out stay as they are. */
    static final class Metadata {
        @Option(names = "--description", paramLabel = "TEXT", description = "what it is for")
        @Nullable
        String description;

        @Option(names = "--tags", paramLabel = "TAGS", description = "any words, with commas between them")
        @Nullable
        String tags;

        @Option(names = "--default-queue-type", paramLabel = "TYPE", description = "for queues that name none")
        @Nullable
        String queueType;

        VirtualHostDefinition applyTo(VirtualHostDefinition host) {
            return host.withMetadata(
                    description == null ? host.description() : description,
                    tags == null
                            ? host.tags()
                            : Stream.of(tags.split(","))
                                    .map(String::strip)
                                    .filter(tag -> !tag.isEmpty())
                                    .toList(),
                    queueType == null ? host.defaultQueueType() : queueType);
        }
    }

    @Command(
            description = "Create a virtual host",
            footer = "orders --description 'Order processing' --tags eu,production")
    void addVhost(@Mixin Metadata metadata, @Parameters(paramLabel = "NAME") String name) {
        call.announce("Adding vhost \"" + name + "\"").hosts().put(name, metadata::applyTo);
    }

    @Command(
            description = "Change a virtual host's description, tags or default queue type",
            footer = "orders --tags eu")
    void updateVhostMetadata(@Mixin Metadata metadata, @Parameters(paramLabel = "VHOST") String name) {
        call.announce("Updating metadata of vhost \"" + name + "\"").hosts().update(name, metadata::applyTo);
    }

    @Command(description = "Delete a virtual host, with everything in it", footer = "orders")
    void deleteVhost(@Parameters(paramLabel = "VHOST") String name) {
        call.exitWith(ExitCode.BAD_DATA, ReplyCode.NOT_FOUND);
        call.announce("Deleting vhost \"" + name + "\"").hosts().delete(name);
    }

    @Command(description = "List the virtual hosts", footer = "name description tracing")
    void listVhosts(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(Listings.hosts(call::nodeName), asked, "name");
        call.out().table(columns, call.announce("Listing vhosts").hosts().list());
    }

    @Command(
            description = "Replace a virtual host's limits",
            footer = "-p orders '{\"max-connections\":256,\"max-queues\":1024}'")
    void setVhostLimits(@Parameters(paramLabel = "JSON") String json) {
        HostAdmin hosts = call.announce(
                        "Setting vhost limits to \"" + json + "\" for vhost \"" + call.virtualHost() + "\"")
                .hosts();
        Map<String, Long> limits = Shapes.limits(JsonObject.parse(json));
        hosts.update(call.virtualHost(), host -> host.withLimits(limits));
    }

    @Command(description = "Remove a virtual host's limits", footer = "-p orders")
    void clearVhostLimits() {
        call.announce("Clearing vhost \"" + call.virtualHost() + "\" limits")
                .hosts()
                .update(call.virtualHost(), host -> host.withLimits(Map.of()));
    }

    @Command(
            description = "List the limits of a virtual host, or of all",
            footer = {"-p orders", "--global"})
    void listVhostLimits(
            @Option(names = "--global", description = "every virtual host that has limits") boolean global) {
        if (global) {
            List<HostInfo> hosts =
                    call.announce("Listing limits for all vhosts").hosts().list();
            call.out()
                    .table(
                            LIMITS,
                            hosts.stream()
                                    .map(HostInfo::definition)
                                    .filter(host -> !host.limits().isEmpty())
                                    .toList());
        } else {
            HostAdmin hosts = call.announce("Listing limits for vhost \"" + call.virtualHost() + "\"")
                    .hosts();
            call.out().object(hosts.get(call.virtualHost()).definition().limits());
        }
    }

    @Command(description = "Copy a virtual host's messages to amq.rabbitmq.trace", footer = "-p orders")
    void traceOn() {
        trace(true, "Starting", "enabled");
    }

    @Command(description = "Stop tracing a virtual host", footer = "-p orders")
    void traceOff() {
        trace(false, "Stopping", "disabled");
    }

    private void trace(boolean on, String action, String outcome) {
        String name = call.virtualHost();
        call.announce(action + " tracing for vhost \"" + name + "\"")
                .hosts()
                .update(name, host -> host.withTracing(on));
        call.out().verdict(Output.fields("result", "ok"), "Trace " + outcome + " for vhost " + name);
    }
}
