package submit

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

const dryRunBanner = "Dry-Run job(s)"

// dryRunRemark matches the lines that condor_submit -dry-run prints around its ads.
var dryRunRemark = regexp.MustCompile(`^(Dry-Run job\(s\)\.*|\.+|\d+ job\(s\) dry-run to cluster \d+\.)\s*$`)

// StripDryRun returns a reader of the ads that condor_submit -dry-run prints, with
// its banner, dots and counts turned into blank lines. Any other input is passed
// through as it is.
func StripDryRun(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	const enough = 4 * len(dryRunBanner) // in any encoding
	head, _ := buffered.Peek(enough)
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	if !bytes.HasPrefix(decoded, []byte(dryRunBanner)) {
		return buffered
	}
	text := transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	return &dryRunReader{source: bufio.NewReader(text), atStart: true}
}

type dryRunReader struct {
	source  *bufio.Reader
	pending []byte
	atStart bool // of a line
	err     error
}

func (r *dryRunReader) Read(p []byte) (int, error) {
	if len(r.pending) == 0 && r.err == nil {
		line, err := r.source.ReadSlice('\n')
		whole := !errors.Is(err, bufio.ErrBufferFull)
		if r.atStart && whole && !bytes.Contains(line, []byte("=")) && dryRunRemark.Match(line) {
			line = []byte("\n")
		}
		r.pending, r.atStart = line, whole
		if whole {
			r.err = err
		}
	}
	if len(r.pending) == 0 {
		return 0, r.err
	}
	n := copy(p, r.pending)
	r.pending = r.pending[n:]
	return n, nil
}

// IsDryRun reports whether ads are those that condor_submit writes with -dry-run or
// -dump, for [Job.DryRun]. No schedd has given the first of them an owner.
func IsDryRun(ads []*classad.Ad) bool {
	if len(ads) == 0 {
		return false
	}
	x, hasOwner := ads[0].Get(attrOwner)
	_, hasCluster := ads[0].Get(attrClusterID)
	return hasOwner && hasCluster && x.Equal(classad.Expr{})
}

// submitDryRun queues ads of which only the first of each cluster is whole.
func (q *queue) submitDryRun(ads []*classad.Ad, o owner) error {
	if err := q.reserve(int64(len(ads))); err != nil {
		return err
	}
	var cluster *classad.Ad
	for _, ad := range ads {
		var job *classad.Ad
		if _, isFirst := ad.Get(attrClusterID); isFirst || cluster == nil {
			id, err := q.newCluster()
			if err != nil {
				return err
			}
			cluster = flatten(ad.With(append(o.attrs(), classad.NewAttr("ClusterId", id))...))
			job = cluster
		} else {
			job = cluster.With(exprs.Attrs(ad)...)
		}
		if err := q.add(job, classad.Position{}); err != nil {
			return err
		}
	}
	return nil
}
