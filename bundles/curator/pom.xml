<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-curator</artifactId>

  <name>Warren :: Curator</name>
  <description>Membership, the definitions log and elections, on ZooKeeper</description>

  <properties>
    <commons-io.version>2.17.0</commons-io.version>
    <curator.version>5.9.0</curator.version>
    <metrics.version>4.2.40</metrics.version>
    <snappy.version>1.1.10.12</snappy.version>
    <zookeeper.version>3.9.6</zookeeper.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-tls</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport-classes-epoll</artifactId>
    </dependency>

    <!-- Embedded, each by name and without what it would bring along. -->
    <dependency>
      <groupId>org.apache.zookeeper</groupId>
      <artifactId>zookeeper</artifactId>
      <version>${zookeeper.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.zookeeper</groupId>
      <artifactId>zookeeper-jute</artifactId>
      <version>${zookeeper.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.curator</groupId>
      <artifactId>curator-client</artifactId>
      <version>${curator.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.curator</groupId>
      <artifactId>curator-framework</artifactId>
      <version>${curator.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.curator</groupId>
      <artifactId>curator-recipes</artifactId>
      <version>${curator.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>${commons-io.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.dropwizard.metrics</groupId>
      <artifactId>metrics-core</artifactId>
      <version>${metrics.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>${snappy.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-journal</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <!-- ZooKeeper is no bundle, and keeps static state. Imports are listed, as it refers to much that it never loads here. -->
          <bnd><![CDATA[
            Bundle-SymbolicName: io.warren.curator
            Import-Package: \
              io.warren.*, io.netty.*, org.osgi.framework, org.slf4j.*;version="[2,3)", org.ietf.jgss, \
              javax.crypto.*, javax.management.*, javax.naming.*, javax.net.*, javax.security.*, \
              sun.misc;resolution:=optional, !*
            -includeresource: \
              zookeeper-${zookeeper.version}.jar;lib:=true, \
              zookeeper-jute-${zookeeper.version}.jar;lib:=true, \
              curator-client-${curator.version}.jar;lib:=true, \
              curator-framework-${curator.version}.jar;lib:=true, \
              curator-recipes-${curator.version}.jar;lib:=true, \
              commons-io-${commons-io.version}.jar;lib:=true, \
              metrics-core-${metrics.version}.jar;lib:=true, \
              snappy-java-${snappy.version}.jar;lib:=true
            -noimportjava: true
            -fixupmessages: "Unused Import-Package instructions", "Classes found in the wrong directory"
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
