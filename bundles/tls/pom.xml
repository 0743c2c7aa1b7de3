<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-tls</artifactId>

  <name>Warren :: TLS</name>
  <description>A server's side of TLS, from PEM files</description>

  <dependencies>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <!-- Bouncy Castle is embedded: a node without TLS never opens it, and Karaf's own copy cannot clash with it. -->
          <bnd><![CDATA[
            Bundle-SymbolicName: io.warren.tls
            Import-Package: !org.jspecify.annotations, !org.bouncycastle.*, !java.*, *
            -includeresource: \
              bcpkix-jdk18on-${bouncycastle.version}.jar;lib:=true, \
              bcprov-jdk18on-${bouncycastle.version}.jar;lib:=true, \
              bcutil-jdk18on-${bouncycastle.version}.jar;lib:=true
            -noimportjava: true
            -fixupmessages: "Unused Import-Package instructions", "Classes found in the wrong directory"
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
