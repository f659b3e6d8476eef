# Patched into the services, and not into the pages: Kafka's TLS files.
# Without the Secret the folder is empty.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: main
          volumeMounts: [{name: kafka-tls, mountPath: /tls/kafka, readOnly: true}]
      volumes: [{name: kafka-tls, secret: {secretName: jasocial-kafka-tls, optional: true}}]
