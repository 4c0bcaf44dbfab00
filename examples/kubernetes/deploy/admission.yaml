# A new leader reads a running pod's licences from its annotation, so the
# annotation must not change while the pod runs.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: classads-concurrency-limits
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [UPDATE]}
  validations:
    - expression: >-
        oldObject.spec.?nodeName.orValue("") == "" ||
        object.metadata.?annotations[?"classads.example/concurrency-limits"].orValue("") ==
        oldObject.metadata.?annotations[?"classads.example/concurrency-limits"].orValue("")
      message: classads.example/concurrency-limits cannot change once the pod is on a node
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: classads-concurrency-limits
spec:
  policyName: classads-concurrency-limits
  validationActions: [Deny]
