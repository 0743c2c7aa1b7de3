<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-itests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-partition-tests</artifactId>

  <name>Warren :: Partition tests</name>
  <description>Every strategy under the resolver's logic, in simulated time</description>

  <dependencies>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-resolver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-ignore</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-pause-minority</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-pause-if-all-down</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-autoheal</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-static-quorum</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-keep-majority</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-keep-oldest</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-keep-referee</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-down-all</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-partition-lease-majority</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
