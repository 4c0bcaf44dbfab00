package release_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/release"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"25.13.2": "25.13.2", "24.0": "24.0.0", "v25.8.2": "25.8.2",
		"$CondorVersion: 23.9.6 2024-08-08 BuildID: 1 $": "23.9.6",
		"25": "", "1.2": "", "25.x": "", "25.7.2.1": "", "": "",
	} {
		if v, err := release.Parse(text); (err != nil) != (want == "") || err == nil && v.String() != want {
			t.Errorf("%q: got %v and %v, want %q", text, v, err, want)
		}
	}
}

func TestTheCommonestReleaseIsThePools(t *testing.T) {
	for want, versions := range map[string][]string{
		"24.0.1":  {"24.0.1 a", "25.13.2 a", "24.0.1 b"},
		"25.13.2": {"24.0.1 a", "25.13.2 a", "odd"},
		"25.7.2":  {"odd"},
	} {
		slots := []*classad.Ad{nil}
		for _, version := range versions {
			slots = append(slots, classad.NewAd(classad.NewAttr("CondorVersion", "$CondorVersion: "+version+" $")))
		}
		if got := release.OfSlots(slots).String(); got != want {
			t.Errorf("%v: got %s, want %s", versions, got, want)
		}
	}
}

func TestTheTableIsInOrder(t *testing.T) {
	if !slices.IsSortedFunc(release.Changes(), func(a, b release.Row) int { return a.Since.Compare(b.Since) }) {
		t.Error(release.Changes())
	}
}

func ExampleVersion_Has() {
	current, err := release.Parse("25.13.2")
	if err != nil {
		panic(err)
	}
	fmt.Println(release.Default().Has(release.AppendOperators), current.Has(release.AppendOperators))
	// Output: false true
}
