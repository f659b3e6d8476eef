# Patched into the services that use MongoDB, so not into the judges: its TLS files.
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
          volumeMounts: [{name: mongodb-tls, mountPath: /tls/mongodb, readOnly: true}]
      volumes: [{name: mongodb-tls, secret: {secretName: jasocial-mongodb-tls, optional: true}}]
