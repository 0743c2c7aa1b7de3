package io.warren.ctl;

import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.Parameter;
import io.warren.formats.Catalog;
import io.warren.formats.Json;
import io.warren.formats.PolicyFields;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Parameters. Limits and operator policies have commands of their own. */
record ParameterCommands(Call call) {
    private static final Catalog<Parameter> PARAMETERS =
            PolicyFields.PARAMETER.without("vhost").with("value", parameter -> Json.text(parameter.value()));

    private static final Catalog<GlobalParameter> GLOBALS =
            PolicyFields.GLOBAL_PARAMETER.with("value", parameter -> Json.text(parameter.value()));

    @Command(description = "Set a value that a component reads", footer = "-p orders COMPONENT main '{\"size\":10}'")
    void setParameter(
            @Parameters(paramLabel = "COMPONENT") String component,
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "JSON") String json) {
        call.announce("Setting runtime parameter \"%s\" for component \"%s\" to \"%s\" in vhost \"%s\""
                        .formatted(name, component, json, call.virtualHost()))
                .policies()
                .putParameter(new Parameter(call.virtualHost(), component, name, Json.parse(json)));
    }

    @Command(description = "Delete a parameter", footer = "-p orders shovel old")
    void clearParameter(
            @Parameters(paramLabel = "COMPONENT") String component, @Parameters(paramLabel = "NAME") String name) {
        call.announce("Clearing runtime parameter \"%s\" for component \"%s\" on vhost \"%s\""
                        .formatted(name, component, call.virtualHost()))
                .policies()
                .deleteParameter(call.virtualHost(), component, name);
    }

    @Command(description = "List the parameters of a virtual host", footer = "-p orders")
    void listParameters() {
        call.out()
                .table(
                        PARAMETERS,
                        call.announce("Listing runtime parameters for vhost \"" + call.virtualHost() + "\"")
                                .policies()
                                .parameters(call.virtualHost()));
    }

    @Command(description = "Set a value outside any virtual host", footer = "region '\"eu-west\"'")
    void setGlobalParameter(
            @Parameters(paramLabel = "NAME") String name, @Parameters(paramLabel = "JSON") String json) {
        call.announce("Setting global runtime parameter \"" + name + "\" to \"" + json + "\"")
                .policies()
                .putGlobalParameter(new GlobalParameter(name, Json.parse(json)));
    }

    @Command(description = "Delete a global parameter", footer = "region")
    void clearGlobalParameter(@Parameters(paramLabel = "NAME") String name) {
        call.announce("Clearing global runtime parameter \"" + name + "\"")
                .policies()
                .deleteGlobalParameter(name);
    }

    @Command(description = "List the global parameters")
    void listGlobalParameters() {
        call.out()
                .table(
                        GLOBALS,
                        call.announce("Listing global runtime parameters")
                                .policies()
                                .globalParameters());
    }

    @Command(description = "Set the name that clients are told", footer = "production")
    void setClusterName(@Parameters(paramLabel = "NAME") String name) {
        call.announce("Setting cluster name to " + name)
                .policies()
                .putGlobalParameter(new GlobalParameter(GlobalParameter.CLUSTER_NAME, name));
    }
}
