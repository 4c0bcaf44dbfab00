package submit_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
)

const benchRules = `JOB_TRANSFORM_NAMES = Round Label
JOB_TRANSFORM_Round @=end
  REQUIREMENTS JobUniverse == 5
  EVALSET RequestMemory quantize(RequestMemory, 1024)
  SET Requirements ($(MY.Requirements)) && TARGET.Healthy =?= true
@end
JOB_TRANSFORM_Label @=end
  DEFAULT MaxHours 24
  EVALSET Team strcat(Owner, "-team")
@end
SUBMIT_REQUIREMENT_NAMES = Cap
SUBMIT_REQUIREMENT_Cap = RequestMemory < 1000000`

// BenchmarkQueue makes 100,000 jobs from one queue statement, and reads their dump.
func BenchmarkQueue(b *testing.B) {
	const typical = `arguments = --seed $(Process)
output = out/$(Cluster).$(Process).out
error = out/$(Cluster).$(Process).err
request_memory = 2GB
queue 100000`
	const table = `arguments = $(sample)
transfer_input_files = data/$(sample).in, osdf:///shared/$(sample)
request_memory = $(memory)
request_cpus = $(cpus)
+Sample = "$(sample)"
queue sample, memory, cpus from rows`
	var rows strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&rows, "s%d %d %d\n", i, 1000+i, i%4+1)
	}
	for _, c := range []struct{ name, text, knobs string }{
		{"alike", "queue 100000", ""},
		{"typical", typical, ""},
		{"typical with rules", typical, benchRules},
		{"table", table, ""},
		{"table with rules", table, benchRules},
	} {
		files := map[string]string{"s": "executable = run.sh\n" + c.text, "c": c.knobs, "rows": rows.String()}
		r := recording{Submit: "s", Config: "c", Files: files}
		b.Run(c.name+"/submit", func(b *testing.B) {
			for b.Loop() {
				mustSubmit(b, r)
			}
		})
		b.Run(c.name+"/dump", func(b *testing.B) {
			var dump bytes.Buffer
			w := classad.NewWriter(&dump, classad.Long)
			for _, job := range mustSubmit(b, r).Jobs {
				if err := w.Write(job); err != nil {
					b.Fatal(err)
				}
			}
			if err := w.Close(); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if _, err := classad.NewReader(bytes.NewReader(dump.Bytes()), "").ReadAll(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
