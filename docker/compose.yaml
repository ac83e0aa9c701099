name: graphrec

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${GRAPHREC_PASSWORD:?set GRAPHREC_PASSWORD to 8 or more letters and digits}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      # Without the policy, Browser calls outside services even with telemetry off.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://localhost:7687
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      start_period: 60s

  app:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      GRAPHREC_URI: bolt://neo4j:7687
      GRAPHREC_PASSWORD: ${GRAPHREC_PASSWORD:?set GRAPHREC_PASSWORD to 8 or more letters and digits}
      GRAPHREC_TOKEN: ${GRAPHREC_TOKEN:?set GRAPHREC_TOKEN to a long random text}
      GRAPHREC_WRITE_TOKEN: ${GRAPHREC_WRITE_TOKEN:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      # Holds the backups that are made before a store is replaced.
      - home:/home/graphrec

volumes:
  graph:
  home:
