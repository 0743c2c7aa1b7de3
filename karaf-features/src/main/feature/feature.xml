<?xml version="1.0" encoding="UTF-8"?>
<!--
  Bundles start from the lowest level and stop from the highest, so clients arrive last and leave first:

    60  the API, the SPI and libraries
    70  the standalone server, which delivers the settings
    80  providers and plugins; this is Karaf's default level
    81  the links between nodes
    85  the core
    90  protocols
-->
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="warren-${project.version}">

  <feature name="warren" version="${project.version}" description="The broker. It starts once the PID io.warren is set.">
    <feature>warren-routing</feature>
    <feature>warren-queue</feature>
    <feature>warren-journal</feature>
    <feature>warren-quorum</feature>
    <feature>warren-mirroring</feature>
    <feature>warren-resolver</feature>
    <feature>warren-partition-pause-minority</feature>
    <feature>warren-formats</feature>
    <feature>warren-curator</feature>
    <feature>warren-core</feature>
    <feature>warren-management</feature>
    <feature>warren-ctl</feature>
    <feature>warren-metrics</feature>
    <feature>warren-amqp</feature>
  </feature>

  <feature name="warren-api" version="${project.version}" description="What applications and plugins build on">
    <feature>scr</feature>
    <bundle start-level="60">mvn:io.warren/warren-api/${project.version}</bundle>
    <bundle start-level="60">mvn:io.warren/warren-spi/${project.version}</bundle>
  </feature>

  <feature name="warren-routing" version="${project.version}" description="Direct, fanout, topic and headers exchanges">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-routing/${project.version}</bundle>
  </feature>

  <feature name="warren-queue" version="${project.version}" description="Classic queues">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-queue/${project.version}</bundle>
  </feature>

  <feature name="warren-journal" version="${project.version}" description="Storage on the node's own disk">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-journal/${project.version}</bundle>
  </feature>

  <feature name="warren-formats" version="${project.version}" description="JSON, and definitions files at start-up">
    <feature>warren-api</feature>
    <bundle start-level="60">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="80">mvn:io.warren/warren-formats/${project.version}</bundle>
  </feature>

  <feature name="warren-cluster" version="${project.version}" description="The node's identity, and its links to other nodes">
    <feature>warren-journal</feature>
    <feature>warren-tls</feature>
    <bundle start-level="81">mvn:io.warren/warren-cluster/${project.version}</bundle>
  </feature>

  <feature name="warren-curator" version="${project.version}" description="Membership, shared definitions and singletons, on ZooKeeper">
    <feature>warren-cluster</feature>
    <bundle start-level="82">mvn:io.warren/warren-curator/${project.version}</bundle>
  </feature>

  <feature name="warren-quorum" version="${project.version}" description="Quorum queues, on Raft">
    <feature>warren-cluster</feature>
    <feature>warren-queue</feature>
    <bundle start-level="83">mvn:io.warren/warren-quorum/${project.version}</bundle>
  </feature>

  <feature name="warren-mirroring" version="${project.version}" description="Mirrors for classic queues">
    <feature>warren-curator</feature>
    <bundle start-level="83">mvn:io.warren/warren-mirroring/${project.version}</bundle>
  </feature>

  <feature name="warren-resolver" version="${project.version}" description="Runs the partition strategy, and acts on its verdicts">
    <feature>warren-curator</feature>
    <bundle start-level="83">mvn:io.warren/warren-resolver/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-ignore" version="${project.version}"
           description="Every side serves, until an operator names the winner">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-ignore/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-pause-minority" version="${project.version}"
           description="A side pauses unless it has more than half of the members">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-pause-minority/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-pause-if-all-down" version="${project.version}"
           description="A side pauses if it reaches none of the listed members">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-pause-if-all-down/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-autoheal" version="${project.version}"
           description="Every side serves, and afterwards the one with the most clients wins">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-autoheal/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-static-quorum" version="${project.version}"
           description="A side serves if it has a fixed number of members">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-static-quorum/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-keep-majority" version="${project.version}"
           description="The side with most of the members serves; of two halves, the one with the lowest name">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-keep-majority/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-keep-oldest" version="${project.version}"
           description="The side with the oldest member serves">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-keep-oldest/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-keep-referee" version="${project.version}"
           description="The side with a named member serves">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-keep-referee/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-down-all" version="${project.version}"
           description="No side serves">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-down-all/${project.version}</bundle>
  </feature>

  <feature name="warren-partition-lease-majority" version="${project.version}"
           description="The side that gets a lease serves, and the majority asks first">
    <feature>warren-api</feature>
    <bundle start-level="80">mvn:io.warren/warren-partition-lease-majority/${project.version}</bundle>
  </feature>

  <feature name="warren-core" version="${project.version}" description="Virtual hosts, definitions and the publishing path">
    <feature>warren-api</feature>
    <feature>warren-journal</feature>
    <feature>warren-cluster</feature>
    <bundle start-level="60">mvn:com.lmax/disruptor/${disruptor.version}</bundle>
    <bundle start-level="85">mvn:io.warren/warren-core/${project.version}</bundle>
  </feature>

  <feature name="warren-ctl" version="${project.version}" description="The operator's commands, and the port for warrenctl">
    <feature>warren-core</feature>
    <feature>warren-formats</feature>
    <bundle start-level="60">mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle start-level="88">mvn:io.warren/warren-ctl/${project.version}</bundle>
  </feature>

  <feature name="warren-shell" version="${project.version}" description="The operator's commands as warren:* in the Karaf shell">
    <config name="org.apache.karaf.command.acl.warren">
      # Changes, and whatever may show a secret, are for admin. The most specific line counts.
      * = admin
      list_parameters = admin
      list_global_parameters = admin

      list_* = viewer, admin
      check_* = viewer, admin
      alarms = viewer, admin
      await_startup = viewer, admin
      await_online_nodes = viewer, admin
      await_online_quorum_plus_one = viewer, admin
      await_online_synchronized_mirror = viewer, admin
      wait = viewer, admin
      node_health_check = viewer, admin
      cluster_status = viewer, admin
      explain_partition = viewer, admin
      partition_history = viewer, admin
      is_running = viewer, admin
      listeners = viewer, admin
      ping = viewer, admin
      quorum_status = viewer, admin
      server_version = viewer, admin
      status = viewer, admin
    </config>
    <feature>shell</feature>
    <feature>warren-ctl</feature>
    <bundle start-level="88">mvn:io.warren/warren-shell/${project.version}</bundle>
  </feature>

  <feature name="warren-metrics" version="${project.version}" description="Prometheus metrics">
    <feature>warren-core</feature>
    <feature>warren-http</feature>
    <bundle start-level="88">mvn:io.warren/warren-metrics/${project.version}</bundle>
  </feature>

  <feature name="warren-amqp" version="${project.version}" description="AMQP 0-9-1">
    <feature>warren-core</feature>
    <feature>warren-netty</feature>
    <feature>warren-tls</feature>
    <bundle start-level="90">mvn:io.warren/warren-amqp/${project.version}</bundle>
  </feature>

  <feature name="warren-management" version="${project.version}" description="RabbitMQ's management HTTP API">
    <feature>warren-core</feature>
    <feature>warren-ctl</feature>
    <feature>warren-formats</feature>
    <feature>warren-http</feature>
    <bundle start-level="88">mvn:io.warren/warren-management/${project.version}</bundle>
  </feature>

  <feature name="warren-auth-jaas" version="${project.version}" description="The auth backend jaas">
    <feature>warren-api</feature>
    <feature>jaas</feature>
    <bundle start-level="80">mvn:io.warren/warren-auth-jaas/${project.version}</bundle>
  </feature>

  <feature name="warren-tls" version="${project.version}" description="TLS from PEM files, as a library" hidden="true">
    <feature>warren-api</feature>
    <feature>warren-netty</feature>
    <bundle start-level="60">mvn:io.netty/netty-codec-base/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-handler/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.warren/warren-tls/${project.version}</bundle>
  </feature>

  <feature name="warren-http" version="${project.version}" description="A small HTTP server, as a library" hidden="true">
    <feature>warren-tls</feature>
    <bundle start-level="60">mvn:io.netty/netty-codec-compression/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-codec-http/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.warren/warren-http/${project.version}</bundle>
  </feature>

  <feature name="warren-netty" version="${project.version}" description="Netty, with epoll on Linux" hidden="true">
    <bundle start-level="60">mvn:io.netty/netty-common/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-buffer/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-resolver/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-transport/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-transport-native-unix-common/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-transport-classes-epoll/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.netty/netty-transport-native-epoll/${netty.version}/jar/linux-x86_64</bundle>
    <bundle start-level="60">mvn:io.netty/netty-transport-native-epoll/${netty.version}/jar/linux-aarch_64</bundle>
    <bundle start-level="60">mvn:io.warren/warren-transport/${project.version}</bundle>
  </feature>

  <feature name="warren-server" version="${project.version}"
           description="For Warren's own distribution only: it takes over the log, and stops Karaf when the node fails">
    <feature>warren</feature>
    <feature>warren-auth-jaas</feature>
    <bundle start-level="70">mvn:io.warren/warren-server/${project.version}</bundle>
  </feature>
</features>
