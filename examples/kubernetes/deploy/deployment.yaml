apiVersion: v1
kind: Namespace
metadata:
  name: classads-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: classads-scheduler
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classads-scheduler
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: classads-scheduler}
  template:
    metadata:
      labels: {app.kubernetes.io/name: classads-scheduler}
    spec:
      serviceAccountName: classads-scheduler
      priorityClassName: system-cluster-critical
      nodeSelector: {kubernetes.io/os: linux}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: classads-scheduler}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: scheduler
          image: classads-scheduler
          args:
            - --config=/etc/classads/scheduler/scheduler.yaml
            # /metrics then takes bearer tokens only, and no role in kube-system is needed.
            - --authentication-skip-lookup=true
          ports:
            - {name: https, containerPort: 10259}
          livenessProbe:
            httpGet: {path: /livez, port: https, scheme: HTTPS}
            initialDelaySeconds: 10
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
          resources:
            requests: {cpu: 200m, memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scheduler, mountPath: /etc/classads/scheduler, readOnly: true}
            - {name: policy, mountPath: /etc/classads/policy, readOnly: true}
      volumes:
        - {name: scheduler, configMap: {name: classads-config}}
        - {name: policy, configMap: {name: classads-policy}}
