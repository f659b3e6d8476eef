# The platform on one Docker host. docs/operating.md has the steps.
name: jasocial

x-kafka: &kafka
  JASOCIAL_KAFKA_SERVERS: kafka:9092

x-container: &container
  image: jasocial:0.2.0
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *container
  environment:
    <<: *kafka
    JASOCIAL_MONGODB_URI: mongodb://jasocial:${MONGODB_PASSWORD:?set it in infra/.env}@mongodb:27017
  networks: [inside]
  depends_on:
    kafka: {condition: service_healthy}
    mongodb: {condition: service_healthy}

services:
  gateway:
    <<: *service
    build: {context: .., dockerfile: infra/Dockerfile}
    command: [jasocial, serve, gateway]
    networks: [inside, outside]
    ports: ["127.0.0.1:8000:8000"]

  dispenser:
    <<: *service
    command: [jasocial, serve, dispenser]

  aggregator:
    <<: *service
    command: [jasocial, serve, aggregator]

  # No name, port or volume of its own, so `--scale judge=N` works. No database either.
  judge:
    <<: *service
    command: [jasocial, serve, judge]
    environment: *kafka

  ui:
    <<: *container
    command: [python, -m, jasocial_ui]
    environment:
      JASOCIAL_GATEWAY_URL: http://gateway:8000
    networks: [outside]
    ports: ["127.0.0.1:8501:8501"]
    depends_on: [gateway]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.urlopen('http://127.0.0.1:8501/_stcore/health')

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      # One node has no replica to recover from, so what it acknowledges must be on disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
    networks: [inside]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]
      interval: 15s
      start_period: 60s

  mongodb:
    image: mongo:8.0.23
    restart: unless-stopped
    environment:
      # The image sets rseq=0, with which mongod refuses to start on Linux 6.19 and later.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
      MONGO_INITDB_ROOT_USERNAME: jasocial
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_PASSWORD:?set it in infra/.env}
    networks: [inside]
    volumes: ["mongodb:/data/db"]
    healthcheck:
      test: [CMD, mongosh, --quiet, --eval, "db.adminCommand('ping')"]
      interval: 15s
      start_period: 60s

networks:
  # The broker takes no credentials, so neither the pages nor the outside may reach it.
  inside: {internal: true}
  outside: {}

volumes:
  kafka: {}
  mongodb: {}
