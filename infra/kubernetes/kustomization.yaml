# The services and the pages, on your own Kafka and MongoDB. docs/operating.md has the steps.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: jasocial
images:
  - {name: jasocial, newName: jasocial, newTag: 0.2.0}
configMapGenerator:
  - name: jasocial
    literals:
      # In full, since KEDA reads it from another namespace.
      - JASOCIAL_KAFKA_SERVERS=kafka.kafka.svc:9092
      - JASOCIAL_KAFKA_PREFIX=
      - JASOCIAL_KAFKA_PARTITIONS=12
      - JASOCIAL_KAFKA_REPLICATION=3
resources: [gateway.yaml, dispenser.yaml, judge.yaml, aggregator.yaml, ui.yaml]
patches:
  - {path: hardening.yaml, target: {kind: Deployment}}
  - {path: kafka-tls.yaml, target: {kind: Deployment, name: "gateway|dispenser|aggregator|judge-.*"}}
  - {path: mongodb-tls.yaml, target: {kind: Deployment, name: "gateway|dispenser|aggregator"}}
# KEDA's topics and groups take the prefix, in the empty place before their first word.
replacements:
  - source: {kind: ConfigMap, name: jasocial, fieldPath: data.JASOCIAL_KAFKA_PREFIX}
    targets:
      - select: {kind: ScaledObject}
        fieldPaths: [spec.triggers.*.metadata.topic]
        options: {delimiter: outputs, index: 0}
      - select: {kind: ScaledObject}
        fieldPaths: [spec.triggers.*.metadata.consumerGroup]
        options: {delimiter: judge-, index: 0}
