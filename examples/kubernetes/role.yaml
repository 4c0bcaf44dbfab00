apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: classads-extender
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch]
  - apiGroups: [""]
    resources: [pods/binding]
    verbs: [create]
