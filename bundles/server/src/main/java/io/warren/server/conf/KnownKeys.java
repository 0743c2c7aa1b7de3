package io.warren.server.conf;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.warren.spi.config.AccessSettings;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.JaasSettings;
import io.warren.spi.config.ManagementSettings;
import io.warren.spi.config.MetricsSettings;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.PartitionSettings;
import io.warren.spi.config.Setting;
import io.warren.spi.config.TlsSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Warren's keys and the rest of RabbitMQ's. A pattern is a key, or a prefix followed by {@code .*}. */
final class KnownKeys {
    private static final String ERLANG_ONLY = """
            background_gc_enabled background_gc_target_interval classic_queue.* delegate_count
            default_worker_pool_size distribution.* erlang.* hipe_compile memory_monitor_interval
            message_store_shutdown_timeout mnesia_table_loading_retry_limit mnesia_table_loading_retry_timeout
            num_acceptors.ssl num_acceptors.tcp queue_index_embed_msgs_below raft.* socket_writer.gc_threshold
            sysmon_handler.* vhost_restart_strategy vm_memory_calculation_strategy
            vm_memory_high_watermark_paging_ratio
            """;

    private static final String MISSING_FEATURES = """
            amqp1_0.* anonymous_login_pass anonymous_login_user auth_cache.* auth_http.* auth_ldap.* auth_oauth2.*
            aws.* channel_max_per_node cluster_keepalive_interval cluster_queue_limit cluster_tags.* collect_statistics
            collect_statistics_interval connection_max consumer_max_per_channel credential_validator.*
            default_limits.* default_policies.* default_users.* definitions.hashing.* definitions.tls.*
            deprecated_features.* event_exchange.* initial_frame_max log.channel.* log.connection.*
            log.console.color_esc_seqs.* log.console.formatter log.console.formatter.* log.console.stdio
            log.console.use_colors log.default.* log.error_logger_format_depth log.exchange log.exchange.*
            log.federation.* log.file.formatter log.file.formatter.* log.file.rotation.* log.journald log.journald.*
            log.mirroring.* log.queue.* log.ra.* log.syslog log.syslog.* log.upgrade.*
            management_agent.* message_interceptors.*
            motd_file mqtt.* node_tags.* password_hashing_module product.name product.version
            prometheus.filter_aggregated_queue_metrics_pattern
            quorum_queue.* ranch_connection_max reverse_dns_lookups ssl_allow_poodle_attack stomp.* stream.*
            tcp_listen_options tcp_listen_options.* total_memory_available_override_value trust_store.* vhost_max
            web_mqtt.* web_stomp.*
            """;

    private static final String MISSING_IN_MANAGEMENT = """
            cors.* csp.* db_cache_multiplier disable_stats enable_queue_totals enable_uaa headers.* hsts.*
            http_log_dir listener.server.* login_session_timeout oauth_client_id oauth_client_secret
            oauth_disable_basic_auth oauth_enabled oauth_initiated_logon_type oauth_metadata_url oauth_provider_url
            oauth_resource_servers.* oauth_response_type oauth_scopes rates_mode sample_retention_policies.*
            uaa_client_id uaa_location
            """;

    private static final String MISSING_IN_FORMATION = """
            aws.* consul.* discovery_retry_interval discovery_retry_limit dns.* etcd.* internal_lock_retries k8s.*
            node_cleanup.* proxy.* randomized_startup_delay_range.* registration target_cluster_size_hint
            """;

    private static final Setting<String> MASTER_LOCATOR = Setting.oneOf(
                    "queue_master_locator", "client-local", "min-masters", "random")
            .map(locator -> locator.equals("min-masters") ? "balanced" : locator);

    private static final String HTTP_TUNING =
            "backlog compress idle_timeout inactivity_timeout max_keepalive request_timeout shutdown_timeout";

    private static final String TLS_TUNING = """
            bypass_pem_cache client_renegotiation dh dhfile honor_ecc_order log_alert log_level reuse_sessions
            secure_renegotiate
            """;

    private static final Rule MISSING = new Rule.PassOver("not in effect, as Warren does not have this feature");
    private static final Rule SPLIT_BACKEND = guard("cannot take a user's rights from a second backend");

    private final Map<String, Rule> rules = new LinkedHashMap<>();

    KnownKeys() {
        apply(NodeSettings.keys(), NodeSettings.families());
        apply(AccessSettings.keys(), AccessSettings.families());
        apply(JaasSettings.keys(), List.of());
        apply(LogSettings.keys(), List.of());
        apply(ManagementSettings.keys(), List.of());
        apply(MetricsSettings.keys(), List.of());
        TlsSettings.all().forEach(this::addTls);
        addCluster();
        addPartitions();

        add(ERLANG_ONLY, new Rule.PassOver("passed over, as it only concerns RabbitMQ's Erlang runtime"));
        add(MISSING_FEATURES, MISSING);
        add("management.", MISSING_IN_MANAGEMENT, MISSING);
        for (String port : List.of("management.tcp.", "management.ssl.", "prometheus.tcp.", "prometheus.ssl.")) {
            add(port, HTTP_TUNING, MISSING);
        }
        add("mirroring_sync_batch_size", new Rule.PassOver("not in effect: use the policy key ha-sync-batch-size"));
        add("mirroring_sync_max_throughput", new Rule.PassOver("not in effect: copying yields to a busy queue"));
        add("definitions.skip_if_unchanged", new Rule.PassOver("not in effect: the file is imported at every start"));

        add(NodeSettings.DATA_DIR.key(), new Rule.Refuse("set WARREN_DATA_DIR instead", List.of()));
        add(NodeSettings.NODE_NAME.key() + " nodename", new Rule.Refuse("set WARREN_NODENAME instead", List.of()));

        add("proxy_protocol", guard("would take a local proxy's clients for loopback clients", "false"));
        add("definitions.https.url", guard("downloads nothing and would create the default user instead"));
        add("management.disable_basic_auth", guard("has only password logins over HTTP", "false"));
        add("management.restrictions.*", guard("cannot switch off parts of the HTTP API", "false"));
    }

    /** The rule of the key itself, or else of its longest prefix. */
    Optional<Rule> ruleFor(String key) {
        if (ShippedStrategies.isPluginKey(key)) {
            return Optional.of(new Rule.Apply(PartitionSettings.OF_STRATEGY));
        }
        Rule rule = key.matches("auth_backends\\..*\\.auth[nz]") ? SPLIT_BACKEND : rules.get(key);
        for (int dot = key.lastIndexOf('.'); rule == null && dot > 0; dot = key.lastIndexOf('.', dot - 1)) {
            rule = rules.get(key.substring(0, dot) + ".*");
        }
        return Optional.ofNullable(rule);
    }

    /** The known keys that an unknown one was most likely meant to be; none if it resembles nothing. */
    List<String> nearMisses(String key) {
        TreeMap<Integer, List<String>> byDistance = rules.keySet().stream()
                .filter(pattern -> Spelling.alike(key, pattern) || Spelling.alike(head(key), head(pattern)))
                .map(pattern -> completed(pattern, key))
                .collect(groupingBy(known -> Spelling.distance(key, known), TreeMap::new, toList()));
        return byDistance.isEmpty() ? List.of() : byDistance.firstEntry().getValue();
    }

    private void apply(List<Setting<?>> keys, List<Setting<?>> families) {
        keys.forEach(setting -> rules.put(setting.key(), new Rule.Apply(setting)));
        families.forEach(family -> rules.put(family.key() + ".*", new Rule.Apply(family)));
    }

    private void addCluster() {
        apply(ClusterSettings.keys(), ClusterSettings.families());
        add(MASTER_LOCATOR.key(), new Rule.Synonym(ClusterSettings.LEADER_LOCATOR, MASTER_LOCATOR));
        add("cluster_formation.", MISSING_IN_FORMATION, MISSING);
        add(
                "cluster_formation.peer_discovery_backend",
                new Rule.Refuse(
                        "Warren has only classic_config; list the members in " + ClusterSettings.SEED + ".N",
                        List.of("classic_config", "classic", "config", "rabbit_peer_discovery_classic_config")));
    }

    private void addPartitions() {
        apply(PartitionSettings.keys(), List.of());
        apply(List.of(PartitionSettings.STRATEGY.map(ShippedStrategies::checkName)), List.of());
        ShippedStrategies.keys().forEach((key, setting) -> rules.put(key, new Rule.Apply(setting)));
    }

    private void addTls(TlsSettings tls) {
        String prefix = tls.prefix() + ".";
        apply(tls.keys(), tls.families());
        add(tls.prefix(), new Rule.Refuse("expected none, or keys such as " + tls.certFile(), List.of("none")));
        add(prefix, TLS_TUNING, new Rule.PassOver("not in effect, as Java's TLS decides this"));
        add(prefix, "crl_check", guard("does not check revocation lists", "false"));
        add(prefix, "cacerts.* cert key.* psk_identity", new Rule.Refuse("Warren reads PEM files only", List.of()));
    }

    private static Rule guard(String lack, String... harmlessValues) {
        String reason = "Warren " + lack + ", so the node would be less secure than this line asks";
        return new Rule.Refuse(reason, List.of(harmlessValues));
    }

    private void add(String patterns, Rule rule) {
        add("", patterns, rule);
    }

    private void add(String prefix, String patterns, Rule rule) {
        for (String pattern : patterns.strip().split("\\s+", -1)) {
            rules.put(prefix + pattern, rule);
        }
    }

    /** The pattern, with its {@code *} replaced by what the key has in that place. */
    private static String completed(String pattern, String key) {
        int depth = pattern.split("\\.", -1).length;
        String[] parts = key.split("\\.", depth);
        return pattern.replace("*", parts.length == depth ? parts[depth - 1] : "NAME");
    }

    private static String head(String key) {
        return key.split("\\.", 2)[0];
    }
}
