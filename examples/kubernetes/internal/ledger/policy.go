package ledger

import (
	"errors"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/startd"
)

// maxSteps is the budget of one evaluation. A pod's expressions are evaluated on
// every node while other pods wait.
const maxSteps = 10_000

// readPolicy returns the pool's part of a configuration. It takes any doubt about
// the configuration as an error, since a misread line would let pods past a limit.
func readPolicy(cfg *config.Config) (matchmaking.Policy, error) {
	site, err := policy.Read(cfg)
	if err != nil {
		return matchmaking.Policy{}, err
	}
	for _, warning := range cfg.Warnings() {
		err = errors.Join(err, errors.New(warning.String()))
	}
	for _, warning := range site.Warnings {
		err = errors.Join(err, errors.New(warning.String()))
	}
	for _, fault := range startd.Check(cfg) {
		err = errors.Join(err, fault)
	}
	if err == nil {
		_, err = slotAd(cfg, ampleNode()) // START and its kin are parsed only for a machine.
	}
	site.Policy.Env.MaxSteps = maxSteps
	return site.Policy, err
}

// ampleNode returns a node that is big enough for any sound policy.
func ampleNode() *v1.Node {
	node := &v1.Node{}
	node.Status.Allocatable = v1.ResourceList{
		v1.ResourceCPU:              resource.MustParse("4096"),
		v1.ResourceMemory:           resource.MustParse("1Pi"),
		v1.ResourceEphemeralStorage: resource.MustParse("1Pi"),
		v1.ResourcePods:             resource.MustParse("4096"),
		gpuResource:                 resource.MustParse("64"),
	}
	return node
}
