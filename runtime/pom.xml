<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dlproxy</groupId>
    <artifactId>dlproxy-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>dlproxy-runtime</artifactId>
  <description>What needs a connection: sessions and their caches, running loads, and the Java API for loads.</description>

  <dependencies>
    <dependency>
      <groupId>io.dlproxy</groupId>
      <artifactId>dlproxy-rewriter</artifactId>
    </dependency>
  </dependencies>
</project>
