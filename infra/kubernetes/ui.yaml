apiVersion: apps/v1
kind: Deployment
metadata:
  name: ui
spec:
  replicas: 1
  selector:
    matchLabels: {app: ui}
  template:
    metadata:
      labels: {app: ui}
    spec:
      containers:
        - name: main
          image: jasocial
          command: [python, -m, jasocial_ui]
          env: [{name: JASOCIAL_GATEWAY_URL, value: "http://gateway"}]
          ports: [{name: http, containerPort: 8501}]
          readinessProbe:
            httpGet: {path: /_stcore/health, port: http}
            timeoutSeconds: 10
          livenessProbe:
            httpGet: {path: /_stcore/health, port: http}
            timeoutSeconds: 10
          startupProbe:
            httpGet: {path: /_stcore/health, port: http}
            periodSeconds: 2
            failureThreshold: 60
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1536Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: ui
spec:
  selector: {app: ui}
  ports: [{name: http, port: 80, targetPort: http}]
  # A page and its websocket must reach the same replica.
  sessionAffinity: ClientIP
