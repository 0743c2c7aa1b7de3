package io.warren.resolver;

import io.warren.api.ReplyCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.karaf.features.Feature;
import org.apache.karaf.features.FeaturesService;

/** Installs a strategy as the feature {@code warren-partition-NAME}. */
final class KarafFeatures implements Installer {
    private static final String PREFIX = "warren-partition-";

    private final Supplier<Optional<FeaturesService>> features;
    private final Path marks;

    /** @param marks a folder that lasts as long as installed features do, for an empty file with the name of each */
    KarafFeatures(Supplier<Optional<FeaturesService>> features, Path marks) {
        this.features = features;
        this.marks = marks;
    }

    @Override
    public Set<String> shipped() {
        Optional<FeaturesService> service = features.get();
        try {
            return Stream.of(service.isPresent() ? service.get().listFeatures() : new Feature[0])
                    .map(Feature::getName)
                    .filter(name -> name.startsWith(PREFIX))
                    .map(name -> name.substring(PREFIX.length()))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (Exception e) {
            throw ReplyCode.RESOURCE_ERROR.because("Karaf's features cannot be listed: " + e.getMessage());
        }
    }

    @Override
    public void install(String name) {
        try {
            // First, so that the strategy is never taken for one that an operator has deployed.
            Files.write(Files.createDirectories(marks).resolve(name), new byte[0]);
            features.get()
                    .orElseThrow()
                    .installFeature(PREFIX + name, EnumSet.of(FeaturesService.Option.NoAutoRefreshBundles));
        } catch (Exception e) {
            throw ReplyCode.RESOURCE_ERROR.because(
                    "the feature " + PREFIX + name + " cannot be installed: " + e.getMessage());
        }
    }

    @Override
    public boolean hasInstalled(String name) {
        return name.matches("[a-z0-9-]+") && Files.exists(marks.resolve(name));
    }
}
