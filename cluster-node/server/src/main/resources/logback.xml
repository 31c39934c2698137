<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date{ISO8601} %-5level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <logger name="net.openhft" level="WARN"/>
  <!-- These warn at every retry while a member joins or is away. The cluster's own logger says what matters. -->
  <logger name="org.apache.pekko.cluster.sharding" level="ERROR"/>
  <logger name="org.apache.pekko.stream.Materializer" level="ERROR"/>
  <root level="${FIRN_LOG_LEVEL:-WARN}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
