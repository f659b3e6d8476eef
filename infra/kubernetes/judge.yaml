# JUDGE_ID stands for the id of the image's judge. It is in the names too, so that applying a new
# judge leaves the old one running for the sessions that still need it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: judge-JUDGE_ID
spec:
  selector:
    matchLabels: {app: judge-JUDGE_ID}
  template:
    metadata:
      labels: {app: judge-JUDGE_ID}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      containers:
        - name: main
          image: jasocial
          command: [jasocial, serve, judge]
          envFrom:
            - configMapRef: {name: jasocial}
            - secretRef: {name: jasocial-kafka, optional: true}
          ports: [{name: http, containerPort: 8000}]
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 10
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1536Mi}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: judge-JUDGE_ID
spec:
  scaleTargetRef: {name: judge-JUDGE_ID}
  pollingInterval: 10
  # With none, a waiting session would say that its judge is not running.
  minReplicaCount: 1
  # JASOCIAL_KAFKA_PARTITIONS: a further judge would get no work.
  maxReplicaCount: 12
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: JASOCIAL_KAFKA_SERVERS
        consumerGroup: judge-JUDGE_ID.outputs.submitted
        topic: outputs.submitted
        offsetResetPolicy: earliest
        # About one session of the default size for each judge.
        lagThreshold: "400"
    - type: kafka
      metadata:
        bootstrapServersFromEnv: JASOCIAL_KAFKA_SERVERS
        consumerGroup: judge-JUDGE_ID.outputs.submitted.long
        topic: outputs.submitted.long
        offsetResetPolicy: earliest
        # These are judged one at a time.
        lagThreshold: "20"
