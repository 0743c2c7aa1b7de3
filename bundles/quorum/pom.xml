<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-quorum</artifactId>

  <name>Warren :: Quorum</name>
  <description>Quorum queues, on Raft</description>

  <properties>
    <microraft.version>0.9</microraft.version>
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
      <groupId>io.microraft</groupId>
      <artifactId>microraft</artifactId>
      <version>${microraft.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-simulator</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <!-- MicroRaft is embedded: it is no bundle, and the adapter depends on this very version's insides. -->
          <bnd><![CDATA[
            Bundle-SymbolicName: io.warren.quorum
            Import-Package: !org.jspecify.annotations, !javax.annotation.*, *
            -includeresource: @microraft-${microraft.version}.jar!/io/*
            -noimportjava: true
            -fixupmessages: "Unused Import-Package instructions"
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
