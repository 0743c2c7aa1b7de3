<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-partition</artifactId>
  <packaging>pom</packaging>

  <name>Warren :: Partition strategies</name>
  <description>One bundle for each strategy. Their tests are in itests/partition.</description>

  <modules>
    <module>ignore</module>
    <module>pause-minority</module>
    <module>pause-if-all-down</module>
    <module>autoheal</module>
    <module>static-quorum</module>
    <module>keep-majority</module>
    <module>keep-oldest</module>
    <module>keep-referee</module>
    <module>down-all</module>
    <module>lease-majority</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-spi</artifactId>
    </dependency>
  </dependencies>
</project>
