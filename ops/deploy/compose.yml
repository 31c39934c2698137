# Three nodes with PostgreSQL, an S3 server, Prometheus and Grafana, reachable from this machine alone.
# Put FIRN_ADMIN_PASSWORD, POSTGRES_PASSWORD, S3_SECRET and GRAFANA_PASSWORD in .env here, then: docker compose up
name: firn

x-node: &node
  image: firn
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 1m
  mem_limit: 4g
  shm_size: 512m
  volumes: ["credentials:/etc/firn:ro"]
  depends_on:
    credentials: { condition: service_completed_successfully }
    postgres: { condition: service_healthy }
    s3: { condition: service_started }
  environment:
    FIRN_SEEDS: node1,node2,node3
    FIRN_CLUSTER_CREDENTIALS: /etc/firn/cluster.p12
    FIRN_METADATA: jdbc:postgresql://postgres/firn?user=firn
    FIRN_METADATA_PASSWORD: ${POSTGRES_PASSWORD:?}
    FIRN_STORAGE: s3://firn
    FIRN_S3_ENDPOINT: http://s3
    AWS_ACCESS_KEY_ID: firn
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
    FIRN_ADMIN_PASSWORD: ${FIRN_ADMIN_PASSWORD:?}
    # Plain HTTP, since the ports are published on loopback alone. Remove this before you publish them further.
    FIRN_BEHIND_TLS_PROXY: "true"

services:
  credentials:
    image: firn
    build: { context: ../.., dockerfile: ops/deploy/Dockerfile }
    volumes: ["credentials:/etc/firn"]
    entrypoint: [sh, -c, "test -e /etc/firn/cluster.p12 || firn cluster credentials /etc/firn/cluster.p12"]
  node1:
    <<: *node
    command: [server, --cluster-address, node1]
    ports: ["127.0.0.1:8765:8765"]
  node2:
    <<: *node
    command: [server, --cluster-address, node2]
    ports: ["127.0.0.1:8766:8765"]
  node3:
    <<: *node
    command: [server, --cluster-address, node3]
    ports: ["127.0.0.1:8767:8765"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: firn
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["metadata:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=firn]
      interval: 2s
      retries: 30
  s3:
    image: andrewgaul/s3proxy
    restart: unless-stopped
    environment:
      S3PROXY_IDENTITY: firn
      S3PROXY_CREDENTIAL: ${S3_SECRET:?}
    # Each folder under /data is a bucket.
    volumes: ["objects:/data/firn"]

  prometheus:
    image: prom/prometheus
    restart: unless-stopped
    configs: [{ source: targets, target: /etc/prometheus/targets.yml }]
    volumes:
      - ../monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
    ports: ["127.0.0.1:9090:9090"]
  grafana:
    image: grafana/grafana
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ../monitoring/grafana/provisioning:/etc/grafana/provisioning:ro
      - ../monitoring/grafana/dashboards:/var/lib/grafana/dashboards:ro
    ports: ["127.0.0.1:3000:3000"]

configs:
  targets:
    content: "- targets: ['node1:8765', 'node2:8765', 'node3:8765']"

volumes:
  credentials:
  metadata:
  objects:
