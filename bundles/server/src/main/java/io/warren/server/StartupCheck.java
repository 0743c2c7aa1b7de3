package io.warren.server;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;

/** Explains why a node is not ready although all its bundles have started. Components activate as their bundles start. */
final class StartupCheck {
    private StartupCheck() {}

    static String diagnose(ServiceComponentRuntime runtime) {
        List<ComponentConfigurationDTO> components = runtime.getComponentDescriptionDTOs().stream()
                .flatMap(description -> runtime.getComponentConfigurationDTOs(description).stream())
                .toList();
        return Stream.of(
                        Stream.of("no listener was opened"),
                        components.stream().flatMap(StartupCheck::failure),
                        components.stream().flatMap(StartupCheck::unmetNeeds))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n  "));
    }

    /** The runtime gives a failure as a stack trace, of which the operator needs the innermost cause. */
    private static Stream<String> failure(ComponentConfigurationDTO component) {
        if (component.state != ComponentConfigurationDTO.FAILED_ACTIVATION) {
            return Stream.empty();
        }
        String rootCause = component.failure.replaceFirst("(?s).*\nCaused by: ", "");
        return rootCause.lines().limit(1).map(cause -> component.description.name + " did not activate: " + cause);
    }

    private static Stream<String> unmetNeeds(ComponentConfigurationDTO component) {
        return Arrays.stream(component.unsatisfiedReferences)
                .flatMap(unmet -> Arrays.stream(component.description.references)
                        .filter(reference -> reference.name.equals(unmet.name)))
                .map(reference -> component.description.name + " lacks " + reference.interfaceName);
    }
}
