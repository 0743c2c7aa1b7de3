<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-core</artifactId>

  <name>Warren :: Core</name>
  <description>Virtual hosts, definitions and the publishing path</description>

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
      <groupId>com.lmax</groupId>
      <artifactId>disruptor</artifactId>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-journal</artifactId>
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
  </dependencies>
</project>
