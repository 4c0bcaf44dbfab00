// Package release says what differs between releases of HTCondor.
//
// This project's answers were recorded from HTCondor 25.7.2, the [Default]. What
// nearby releases change in a configuration or a job's start is in one table,
// [Changes], and code that follows a row asks [Version.Has].
package release

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/classads-go/classads/classad"
)

// A Version names a release, such as 25.7.2. The zero Version stands for
// [Default].
type Version struct{ Major, Minor, Patch int }

// Default returns the release that is assumed when nothing names another.
func Default() Version { return Version{25, 7, 2} }

var written = regexp.MustCompile(`^(?:\$CondorVersion: |[vV])?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?(?: .*\$)?$`)

// Parse reads a version such as "25.13.2", or a CondorVersion attribute. A
// version with two parts stands for the first release of that series.
func Parse(text string) (Version, error) {
	const oldestMajor = 6
	var v Version
	if parts := written.FindStringSubmatch(text); parts != nil {
		v.Major, _ = strconv.Atoi(parts[1])
		v.Minor, _ = strconv.Atoi(parts[2])
		v.Patch, _ = strconv.Atoi(parts[3])
	}
	if v.Major < oldestMajor {
		return Version{}, fmt.Errorf("%.60q is not an HTCondor version, such as 24.0 or 25.13.2", text)
	}
	return v, nil
}

// String returns the version with its three parts.
func (v Version) String() string {
	v = cmp.Or(v, Default())
	return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
}

// Compare returns a negative number if v is older than other, a positive one if
// it is newer, and otherwise 0.
func (v Version) Compare(other Version) int {
	v, other = cmp.Or(v, Default()), cmp.Or(other, Default())
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor),
		cmp.Compare(v.Patch, other.Patch))
}

var attrCondorVersion = classad.NewName("CondorVersion")

func versionText(ad *classad.Ad) string {
	x, _ := ad.Get(attrCondorVersion)
	value, _ := x.Value()
	text, _ := value.Text()
	return text
}

// OfSlots returns the release that most of the slots run, and of two that are
// equally common the newer. If no slot names one, it returns the zero Version.
func OfSlots(slots []*classad.Ad) Version {
	byText := make(map[string]int)
	for _, slot := range slots {
		byText[versionText(slot)]++
	}
	counts := make(map[Version]int)
	var found []Version
	for text, count := range byText {
		if v, err := Parse(text); err == nil {
			counts[v] += count
			found = append(found, v)
		}
	}
	if len(found) == 0 {
		return Version{}
	}
	return slices.MaxFunc(found, func(a, b Version) int {
		return cmp.Or(cmp.Compare(counts[a], counts[b]), a.Compare(b))
	})
}
