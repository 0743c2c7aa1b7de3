<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-itests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-architecture</artifactId>

  <name>Warren :: Architecture tests</name>
  <description>Rules on what may depend on what</description>

  <dependencies>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-ctl</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-shell</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-amqp</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-queue</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-routing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-auth-jaas</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-quorum</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-journal</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-formats</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-management</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-metrics</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit5</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
