package ledger

import (
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

// The annotations that are read: the first on a node, and the others on a pod.
// All but the last hold an expression.
const (
	StartKey        = "classads.example/start"
	RequirementsKey = "classads.example/requirements"
	RankKey         = "classads.example/rank"
	LimitsKey       = "classads.example/concurrency-limits"
)

// maxAnnotationBytes bounds the time to parse an annotation, and the memory
// that its pod holds in the pool.
const maxAnnotationBytes = 16 * kib

const gpuResource = v1.ResourceName("nvidia.com/gpu")

const (
	kib   = 1 << 10
	mib   = 1 << 20
	milli = 1000
)

// parseAnnotation returns the expression in an annotation.
func parseAnnotation(annotations map[string]string, key string, absent classad.Value) (classad.Expr, error) {
	text, ok := annotations[key]
	if !ok {
		return absent.Expr(), nil
	}
	if err := checkLength(key, text); err != nil {
		return classad.Expr{}, err
	}
	x, err := classad.ParseExpr(text)
	if err != nil {
		return x, fmt.Errorf("annotation %s: %w", key, err)
	}
	return x, nil
}

func checkLength(key, text string) error {
	if len(text) > maxAnnotationBytes {
		return fmt.Errorf("annotation %s has %d bytes, and the limit is %d", key, len(text), maxAnnotationBytes)
	}
	return nil
}

// labelAttrs makes a string of each label. The prefix keeps it from replacing
// any other attribute.
func labelAttrs(labels map[string]string) []classad.Attr {
	var attrs []classad.Attr
	// Attribute names ignore case, so the order decides between "Team" and "team".
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		attrs = append(attrs, classad.NewAttr("Label_"+key, labels[key]))
	}
	return attrs
}

// amount converts a quantity to a larger unit, within the range that a pool takes.
func amount(quantity int64, perUnit float64) float64 {
	if quantity < 0 { // Kubernetes overflowed while it added the quantity up.
		return matchmaking.MaxAmount
	}
	return min(float64(quantity)/perUnit, matchmaking.MaxAmount)
}
