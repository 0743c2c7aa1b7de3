<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-mirroring</artifactId>

  <name>Warren :: Mirroring</name>
  <description>Mirrors for classic queues</description>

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
      <artifactId>warren-simulator</artifactId>
    </dependency>
  </dependencies>
</project>
