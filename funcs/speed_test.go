package funcs_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

var job = classad.MustParse(`[
	RequestCpus = 3; RequestMemory = 16000; Owner = "alice"; Site = "MWT2"; Sizes = {1, 2, 4, 8};
	Sites = "UCSD,Nebraska,Purdue,Syracuse,UChicago,MWT2,BNL,FNAL"; Machine = "node07.example.org";
	Gpus = {[Capability = 7.5], [Capability = 8.0]}; Version = "25.7.2"; Place = "Zürich"]`)

// lean are common calls with a number or a boolean as their result.
var lean = map[string]string{
	"quantize":         `quantize(RequestCpus, ceiling(real(RequestMemory) / 128905 * 24))`,
	"quantizeList":     `quantize(RequestCpus, Sizes)`,
	"ifThenElse":       `ifThenElse(isUndefined(Absent), 1, 2)`,
	"member":           `member(8, Sizes)`,
	"sum":              `sum(Sizes) + max(Sizes)`,
	"stringListMember": `stringListMember(Site, Sites, ",")`,
	"stringListMiss":   `stringListMember("Caltech", Sites)`,
	"stringListI":      `stringListIMember("mwt2", Sites)`,
	"subset":           `stringListSubsetMatch("BNL,UCSD", Sites)`,
	"stringListSize":   `stringListSize(Sites)`,
	"substr":           `substr(Machine, -4) == ".org"`,
	"regexp":           `regexp("^node\\d+\\.example\\.org$", Machine)`,
	"regexpBytes":      `regexp("rich$", Place, "i")`,
	"versionGE":        `versionGE(Version, "25.10")`,
	"countMatches":     `countMatches(Capability >= 8, Gpus)`,
	"pow":              `pow(2, RequestCpus) + pow(1.5, 2.5)`,
	"int":              `int("12") + real("1.5")`,
}

// building are common calls that must allocate.
var building = map[string]string{
	"strcat":     `strcat(Owner, "@", Machine, ":", RequestCpus)`,
	"join":       `join(",", Sizes)`,
	"split":      `split(Machine, ".")[0]`,
	"toUpper":    `toUpper(Owner)`,
	"replace":    `replace("^node(\\d+)", Machine, "n\\1")`,
	"lookahead":  `regexp("^(?!test)", Machine)`,
	"eval":       `eval("RequestCpus + 1")`,
	"formatTime": `formatTime(1709210096, "%F %T")`,
}

func BenchmarkCalls(b *testing.B) {
	for _, calls := range []map[string]string{lean, building} {
		for _, name := range slices.Sorted(maps.Keys(calls)) {
			b.Run(name, func(b *testing.B) {
				x, e := classad.MustParseExpr(calls[name]), eval.Env{}.NewEvaluator()
				b.ReportAllocs()
				for b.Loop() {
					if v, err := e.Eval(x, job, nil); v.Kind() <= classad.ErrorKind {
						b.Fatal(v, err)
					}
				}
			})
		}
	}
}
