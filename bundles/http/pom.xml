<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-http</artifactId>

  <name>Warren :: HTTP</name>
  <description>A small HTTP server on Netty, for the management API and metrics</description>

  <dependencies>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-tls</artifactId>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
  </dependencies>
</project>
