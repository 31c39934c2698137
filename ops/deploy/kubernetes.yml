# Three nodes on your own PostgreSQL and S3. Set the image and the settings below, and first make the secrets:
#   firn cluster credentials cluster.p12
#   kubectl create secret generic firn-cluster --from-file=cluster.p12
#   kubectl create secret tls firn-tls --cert=cert.pem --key=key.pem
#   kubectl create secret generic firn-passwords --from-env-file=passwords.env
# passwords.env holds FIRN_ADMIN_PASSWORD, FIRN_METADATA_PASSWORD and, without a pod role, the two AWS keys.
apiVersion: v1
kind: ConfigMap
metadata:
  name: firn
data:
  FIRN_METADATA: jdbc:postgresql://postgres/firn?user=firn&sslmode=require
  FIRN_STORAGE: s3://your-bucket/firn
  FIRN_S3_REGION: us-east-1
  FIRN_SEEDS: firn-0.firn-peers,firn-1.firn-peers,firn-2.firn-peers
  FIRN_CLUSTER_CREDENTIALS: /etc/firn/cluster.p12
  FIRN_TLS_CERTIFICATE: /etc/firn/tls.crt
  FIRN_TLS_KEY: /etc/firn/tls.key
  FIRN_CACHE: 40g
---
apiVersion: v1
kind: Service
metadata:
  name: firn
spec:
  selector: { app: firn }
  ports: [{ name: clients, port: 8765 }]
---
apiVersion: v1
kind: Service
metadata:
  name: firn-peers
spec:
  clusterIP: None
  # A node is ready only once it has joined, for which the others must already find it.
  publishNotReadyAddresses: true
  selector: { app: firn }
  ports:
    - { name: actors, port: 8766 }
    - { name: batches, port: 8766, protocol: UDP }
    - { name: forwarding, port: 8767 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: firn
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: firn }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: firn
spec:
  serviceName: firn-peers
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: firn }
  template:
    metadata:
      labels: { app: firn }
    spec:
      # Kubernetes would otherwise set FIRN_PORT, to a URL.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: { runAsNonRoot: true, fsGroup: 8765 }
      containers:
        - name: firn
          image: firn
          args: [server, "--name=$(POD)", "--cluster-address=$(POD).firn-peers"]
          env:
            - name: POD
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
          envFrom:
            - configMapRef: { name: firn }
            - secretRef: { name: firn-passwords }
          ports: [{ name: clients, containerPort: 8765 }]
          readinessProbe:
            httpGet: { scheme: HTTPS, port: clients, path: /health/ready }
            periodSeconds: 2
          resources:
            requests: { cpu: "4", memory: 16Gi }
            limits: { memory: 16Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: keys, mountPath: /etc/firn, readOnly: true }
            - { name: local, mountPath: /var/lib/firn }
            - { name: shared-memory, mountPath: /dev/shm }
      volumes:
        - name: keys
          projected:
            defaultMode: 288 # 0440
            sources:
              - secret: { name: firn-cluster }
              - secret: { name: firn-tls }
        # A member keeps only its cache and spilled rows here.
        - name: local
          emptyDir: {}
        - name: shared-memory
          emptyDir: { medium: Memory }
