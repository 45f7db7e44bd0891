# Neo4j for `kg load`, reachable from this machine only. See docs/neo4j.md.
services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - "127.0.0.1:7474:7474"  # Browser
      - "127.0.0.1:7687:7687"  # Bolt
    # The image's own start, but that it cannot read a password with a slash from NEO4J_AUTH.
    entrypoint:
      - tini
      - -g
      - --
      - bash
      - -ec
      - |
        if [[ $$NEO4J_AUTH == neo4j/*/* ]]; then
          password=$${NEO4J_AUTH#neo4j/}
          unset NEO4J_AUTH
          /startup/docker-entrypoint.sh neo4j-admin dbms set-initial-password -- "$$password"
        fi
        exec /startup/docker-entrypoint.sh neo4j
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set it to a password of at least 8 characters}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60s

volumes:
  neo4j-data:
