# The plugin itself only lists and watches pods and nodes. The rest is what
# kube-scheduler needs without preemption, so it cannot delete a pod or edit its spec.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: classads-scheduler
rules:
  # It reads these to place a pod.
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, replicationcontrollers, services]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, csinodes, csistoragecapacities, storageclasses, volumeattachments]
    verbs: [list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceclaims, resourceslices]
    verbs: [list, watch]

  # It binds a pod, or says why it did not.
  - apiGroups: [""]
    resources: [pods/binding]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]

  # Drop this rule if no pod has a volume that waits for its first consumer.
  - apiGroups: [""]
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [update]

  # Drop these two if no pod has a ResourceClaim.
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims]
    verbs: [get, update]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims/status]
    verbs: [update]

  # Drop these two if nothing reads /metrics, whose callers they check.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: classads-scheduler
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: classads-scheduler}
subjects:
  - {kind: ServiceAccount, name: classads-scheduler}
---
# Leader election, in the scheduler's own namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: classads-scheduler
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [classads-scheduler]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: classads-scheduler
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: classads-scheduler}
subjects:
  - {kind: ServiceAccount, name: classads-scheduler}
