<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.precast</groupId>
    <artifactId>precast-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>framework-examples</artifactId>
  <name>Precast Examples</name>
  <description>Example abilities, the demo, the latency lab, the arena and the benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.precast</groupId>
      <artifactId>framework-net</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
  </dependencies>
</project>
