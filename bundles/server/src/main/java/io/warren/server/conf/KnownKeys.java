package io.warren.server.conf;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Setting;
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
            aws.* channel_max_per_node cluster_formation.* cluster_keepalive_interval cluster_partition_handling
            cluster_partition_handling.* cluster_queue_limit cluster_tags.* collect_statistics
            collect_statistics_interval connection_max consumer_max_per_channel credential_validator.*
            default_limits.* default_policies.* default_queue_type default_user_tags.* default_users.* definitions.*
            deprecated_features.* event_exchange.* initial_frame_max log.channel.* log.connection.*
            log.console.color_esc_seqs.* log.console.formatter log.console.formatter.* log.console.stdio
            log.console.use_colors log.default.* log.error_logger_format_depth log.exchange log.exchange.*
            log.federation.* log.file.formatter log.file.formatter.* log.file.rotation.* log.journald log.journald.*
            log.mirroring.* log.queue.* log.ra.* log.syslog log.syslog.* log.upgrade.* management.*
            management_agent.* message_interceptors.* mirroring_sync_batch_size mirroring_sync_max_throughput
            motd_file mqtt.* net_ticktime node_tags.* password_hashing_module product.name product.version
            prometheus.* queue_leader_locator queue_master_locator quorum_queue.* ranch_connection_max
            reverse_dns_lookups ssl_allow_poodle_attack ssl_cert_login_from ssl_cert_login_san_index
            ssl_cert_login_san_type ssl_handshake_timeout ssl_options ssl_options.* stomp.* stream.*
            tcp_listen_options tcp_listen_options.* total_memory_available_override_value trust_store.* vhost_max
            web_mqtt.* web_stomp.*
            """;

    private final Map<String, Rule> rules = new LinkedHashMap<>();

    KnownKeys() {
        NodeSettings.keys().forEach(this::apply);
        LogSettings.keys().forEach(this::apply);
        NodeSettings.families().forEach(family -> rules.put(family.key() + ".*", new Rule.Apply(family)));

        add(ERLANG_ONLY, new Rule.PassOver("passed over, as it only concerns RabbitMQ's Erlang runtime"));
        add(MISSING_FEATURES, new Rule.PassOver("not in effect, as Warren does not have this feature"));

        add(NodeSettings.DATA_DIR.key(), new Rule.Refuse("set WARREN_DATA_DIR instead", List.of()));
        add(NodeSettings.NODE_NAME.key() + " nodename", new Rule.Refuse("set WARREN_NODENAME instead", List.of()));

        guard("listeners.ssl listeners.ssl.*", "has no TLS", "none");
        guard("auth_backends.*", "has only the internal backend", "internal", "rabbit_auth_backend_internal");
        guard("auth_mechanisms.*", "has only password logins", "PLAIN", "AMQPLAIN");
        guard("default_permissions.*", "cannot restrict the default user's permissions", ".*");
        guard("proxy_protocol", "would take a local proxy's clients for loopback clients", "false");
        guard(
                "load_definitions management.load_definitions definitions.local.path definitions.https.url",
                "cannot import definitions and would create the default user instead");
    }

    /** The rule of the key itself, or else of its longest prefix. */
    Optional<Rule> ruleFor(String key) {
        Rule rule = rules.get(key);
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

    private void apply(Setting<?> setting) {
        rules.put(setting.key(), new Rule.Apply(setting));
    }

    private void guard(String patterns, String lack, String... harmlessValues) {
        String reason = "Warren " + lack + ", so the node would be less secure than this line asks";
        add(patterns, new Rule.Refuse(reason, List.of(harmlessValues)));
    }

    private void add(String patterns, Rule rule) {
        for (String pattern : patterns.strip().split("\\s+", -1)) {
            rules.put(pattern, rule);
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
