apiVersion: apps/v1
kind: Deployment
metadata:
  name: dispenser
spec:
  replicas: 1
  selector:
    matchLabels: {app: dispenser}
  template:
    metadata:
      labels: {app: dispenser}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      containers:
        - name: main
          image: jasocial
          command: [jasocial, serve, dispenser]
          envFrom:
            - configMapRef: {name: jasocial}
            - secretRef: {name: jasocial-kafka, optional: true}
            - secretRef: {name: jasocial-mongodb}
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
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 512Mi}
